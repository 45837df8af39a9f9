package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One request to a provider in memory, and all that came back. Requests are written with ' for ". */
record Call(int status, Map<String, String> headers, List<byte[]> chunks) {
    static final Duration TIMEOUT = Duration.ofSeconds(30);
    static final String ORIGIN = "http://scripted.invalid";
    static final String OPENAI = "/v1/chat/completions";
    static final String HI = "'messages':[{'role':'user','content':'hi'}]";
    static final String STREAM = HI + ",'stream':true,'stream_options':{'include_usage':true}";

    static String body(String fields) {
        return ("{'model':'m'," + fields + "}").replace('\'', '"');
    }

    static Transport.Response open(ScriptedProvider provider, String body, Cancellation cancellation) {
        return provider.post(URI.create(ORIGIN + OPENAI), Map.of(), body.getBytes(UTF_8), TIMEOUT, cancellation);
    }

    static Call to(ScriptedProvider provider, String fields) throws IOException {
        return to(provider, OPENAI, body(fields));
    }

    static Call to(ScriptedProvider provider, String path, String body) throws IOException {
        return to(provider, ORIGIN + path, Map.of(), body);
    }

    static Call to(ScriptedProvider provider, String url, Map<String, String> headers, String body) throws IOException {
        byte[] bytes = body.replace('\'', '"').getBytes(UTF_8);
        try (var response = provider.post(URI.create(url), headers, bytes, TIMEOUT, new Cancellation())) {
            var chunks = new ArrayList<byte[]>();
            for (byte[] chunk = response.read(TIMEOUT); chunk.length > 0; chunk = response.read(TIMEOUT)) {
                chunks.add(chunk);
            }
            return new Call(response.status(), response.headers(), chunks);
        }
    }

    String text() {
        var bytes = new ByteArrayOutputStream();
        chunks.forEach(bytes::writeBytes);
        return bytes.toString(UTF_8);
    }

    JsonNode at(String pointer) {
        return Json.MAPPER.readTree(text()).at(pointer);
    }

    /** What the events hold at this place, in order. */
    List<String> each(String pointer) {
        return text().lines()
                .filter(line -> line.startsWith("data: {"))
                .map(line ->
                        Json.MAPPER.readTree(line.substring("data: ".length())).at(pointer))
                .filter(node -> !node.isMissingNode() && !node.isNull())
                .map(JsonNode::asString)
                .toList();
    }

    String joined(String pointer) {
        return each(pointer).stream().collect(joining());
    }
}
