package freyalab.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import freyalab.stream.SseWriter;
import freyalab.support.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One request and its response. Every read and write has a deadline. */
final class Exchange {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                            + "require-trusted-types-for 'script'",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store",
            // On loopback a new connection costs nothing, and an idle one would hold a file descriptor.
            "Connection", "close");
    private static final String JSON = "application/json";

    private final HttpExchange raw;
    private final Deadlines deadlines;

    Exchange(HttpExchange raw, Deadlines deadlines) {
        this.raw = raw;
        this.deadlines = deadlines;
        HEADERS.forEach(raw.getResponseHeaders()::set);
    }

    String method() {
        return raw.getRequestMethod();
    }

    String path() {
        return raw.getRequestURI().getPath();
    }

    Deadlines.Deadline deadline() {
        return deadlines.start();
    }

    Optional<String> header(String name) {
        return Optional.ofNullable(raw.getRequestHeaders().getFirst(name));
    }

    Optional<String> parameter(String name) {
        return Stream.ofNullable(raw.getRequestURI().getRawQuery())
                .flatMap(query -> Arrays.stream(query.split("&")))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst();
    }

    JsonNode body() throws IOException {
        // A form on another site cannot send this type.
        if (!header("Content-Type").orElse("").toLowerCase(Locale.ROOT).startsWith(JSON)) {
            throw new Rejection(415, "the Content-Type must be " + JSON);
        }
        byte[] bytes;
        try (var deadline = deadline()) {
            bytes = raw.getRequestBody().readNBytes(Limits.REQUEST_BYTES + 1);
        }
        if (bytes.length > Limits.REQUEST_BYTES) {
            throw new Rejection(413, "a request may have " + (Limits.REQUEST_BYTES >> 10) + " KiB at most");
        }
        try {
            JsonNode json = Json.MAPPER.readTree(bytes);
            if (!json.isObject()) {
                throw new Rejection(400, "the body must be a JSON object");
            }
            return json;
        } catch (JacksonException e) {
            throw new Rejection(400, "the body is not valid JSON: " + e.getOriginalMessage());
        }
    }

    void send(JsonNode json) throws IOException {
        send(200, JSON, Events.bytes(json));
    }

    /** The browser saves it, and never shows it as a page of this server. */
    void sendDownload(String name, byte[] html) throws IOException {
        raw.getResponseHeaders().set("Content-Disposition", "attachment; filename=" + name);
        send(200, "text/html; charset=utf-8", html);
    }

    void sendError(int status, String reason) throws IOException {
        send(status, JSON, Events.bytes(Events.object().put("error", reason)));
    }

    void send(int status, String type, byte[] content) throws IOException {
        raw.getResponseHeaders().set("Content-Type", type);
        try (var deadline = deadline()) {
            if (method().equals("HEAD")) {
                raw.sendResponseHeaders(status, -1);
                return;
            }
            raw.sendResponseHeaders(status, content.length);
            raw.getResponseBody().write(content);
            raw.getResponseBody().flush();
            // If the request is left unread, a client that is still sending gets a TCP reset and not the response.
            raw.getRequestBody().transferTo(OutputStream.nullOutputStream());
        }
    }

    SseWriter beginEvents() throws IOException {
        try (var deadline = deadline()) {
            return new SseWriter(headers -> {
                headers.forEach(raw.getResponseHeaders()::set);
                raw.sendResponseHeaders(200, 0);
                return raw.getResponseBody();
            });
        }
    }

    void finish() {
        try (var deadline = deadline()) {
            raw.close();
        }
    }
}
