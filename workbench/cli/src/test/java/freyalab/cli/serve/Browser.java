package freyalab.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A client on a bare socket: unlike the JDK's, it can set any header, stop reading, and hang up. */
record Browser(URI server) {
    record Answer(int status, String body) {
        JsonNode json() {
            return Json.MAPPER.readTree(body);
        }
    }

    Socket connect() throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(120_000);
        socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
        return socket;
    }

    /** HTTP/1.0, so that the body comes unchunked. */
    Response open(String route, String body, String... headers) throws IOException {
        byte[] content = body.getBytes(UTF_8);
        var head = new ArrayList<>(List.of(headers));
        for (String usual : List.of("Host: " + server.getAuthority(), "Content-Type: application/json")) {
            if (head.stream().noneMatch(header -> header.startsWith(usual.substring(0, usual.indexOf(':'))))) {
                head.add(usual);
            }
        }
        head.add("Content-Length: " + content.length);
        Socket socket = connect();
        socket.getOutputStream()
                .write((route + " HTTP/1.0\r\n" + String.join("\r\n", head) + "\r\n\r\n").getBytes(UTF_8));
        socket.getOutputStream().write(content);
        return new Response(socket);
    }

    Answer call(String route, String body, String... headers) throws IOException {
        try (Response response = open(route, body, headers)) {
            return new Answer(response.status, response.lines.lines().collect(Collectors.joining("\n")));
        }
    }

    /** @param session its id, and any further parameters */
    Response follow(String pipe, String session, String... headers) throws IOException {
        return open("GET /api/" + pipe + "?session=" + session, "", headers);
    }

    Answer say(String session, String text) throws IOException {
        return call("POST /api/message?session=" + session, Json.MAPPER.writeValueAsString(Map.of("text", text)));
    }

    static String joined(String type, List<JsonNode> events) {
        return events.stream()
                .filter(event -> event.path("type").asString().equals(type))
                .map(event -> event.path("text").asString())
                .collect(Collectors.joining());
    }

    static final class Response implements AutoCloseable {
        final int status;
        String lastId = "";
        private final Socket socket;
        private final BufferedReader lines;

        Response(Socket socket) throws IOException {
            this.socket = socket;
            lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            status = Integer.parseInt(lines.readLine().split(" ")[1]);
            String header;
            do {
                header = lines.readLine();
            } while (!header.isEmpty());
        }

        /** The events up to and with the first of this type. An error ends them too. */
        List<JsonNode> until(String type) throws IOException {
            var events = new ArrayList<JsonNode>();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("id: ")) {
                    lastId = line.substring(4);
                } else if (line.startsWith("data: ")) {
                    JsonNode event = Json.MAPPER.readTree(line.substring(6));
                    events.add(event);
                    if (List.of(type, "error").contains(event.path("type").asString())) {
                        return events;
                    }
                }
            }
            throw new IOException("the stream ended before any " + type + ", after " + events);
        }

        JsonNode next(String type) throws IOException {
            List<JsonNode> events = until(type);
            return events.get(events.size() - 1);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
