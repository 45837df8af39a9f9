package freyalab.kit.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.TagThoughtFilter;
import freyalab.support.Json;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One request of {@link SmallAgent}. */
final class SmallClient {
    static final Duration TIMEOUT = Duration.ofSeconds(15);

    static final class Refused extends IOException {
        final int status;
        final int retryAfter;

        Refused(int status, int retryAfter, String body) {
            super(body);
            this.status = status;
            this.retryAfter = retryAfter;
        }
    }

    private final Set<Trait> traits;
    private final Consumer<String> user;
    private final StringBuilder text = new StringBuilder();
    private final ArrayNode calls = Json.MAPPER.createArrayNode();
    private TagThoughtFilter filter = new TagThoughtFilter(false);
    private String finish = "";

    SmallClient(Set<Trait> traits, Consumer<String> user) {
        this.traits = traits;
        this.user = user;
    }

    boolean hasText() {
        return !text.isEmpty();
    }

    /** Returns the assistant's message. */
    ObjectNode send(String baseUrl, ObjectNode request) throws IOException {
        Duration timeout = traits.contains(Trait.HAS_NO_TIMEOUT) ? Duration.ZERO : TIMEOUT;
        byte[] body = request.toString().getBytes(traits.contains(Trait.WRITES_ASCII) ? US_ASCII : UTF_8);
        URI uri = URI.create(baseUrl + "/chat/completions");
        try (var response = new ChunkedPost(uri, body, timeout)) {
            boolean isStream = response.headers.get("content-type").startsWith("text/event-stream");
            String rest = ""; // One character for each byte, so that lines can be found before they are decoded.
            for (byte[] chunk = response.nextChunk(); chunk.length > 0; chunk = response.nextChunk()) {
                byte[] bytes =
                        traits.contains(Trait.DECODES_EACH_CHUNK) ? new String(chunk, UTF_8).getBytes(UTF_8) : chunk;
                rest += new String(bytes, ISO_8859_1);
                rest = isStream ? readLines(rest) : rest;
            }
            if (response.status != 200) {
                int retryAfter = Integer.parseInt(response.headers.getOrDefault("retry-after", "0"));
                throw new Refused(response.status, retryAfter, rest);
            }
            if (!isStream) {
                read(Json.MAPPER.readTree(rest.getBytes(ISO_8859_1)).at("/choices/0"), "message");
            }
        }
        return message();
    }

    private String readLines(String bytes) {
        int end = bytes.lastIndexOf('\n') + 1;
        String whole = new String(
                bytes.substring(0, end).getBytes(ISO_8859_1),
                traits.contains(Trait.READS_LATIN_1) ? ISO_8859_1 : UTF_8);
        for (String line : whole.split(traits.contains(Trait.SPLITS_AT_ANY_SEPARATOR) ? "\\R" : "\r?\n")) {
            boolean isData = line.startsWith(traits.contains(Trait.NEEDS_THE_SPACE) ? "data: " : "data:");
            if ((isData || (traits.contains(Trait.PARSES_COMMENTS) && !line.isEmpty())) && !line.endsWith("[DONE]")) {
                read(Json.MAPPER.readTree(line.substring("data:".length())).at("/choices/0"), "delta");
                if (traits.contains(Trait.READS_ONE_EVENT_A_CHUNK)) {
                    break;
                }
            }
        }
        return traits.contains(Trait.DROPS_HALF_LINES) ? "" : bytes.substring(end);
    }

    private void read(JsonNode choice, String field) {
        JsonNode delta = choice.path(field);
        finish += choice.path("finish_reason").stringValue("");
        if (traits.contains(Trait.SHOWS_REASONING)) {
            user.accept(delta.path("reasoning_content").stringValue(""));
        }
        String piece = delta.path("content").stringValue("");
        if (traits.contains(Trait.FILTERS_EACH_PIECE) && !piece.matches("</?\\w+>") && !filter.insideThought()) {
            filter = new TagThoughtFilter(false);
            show(piece);
        } else {
            String answer = filter.accept(piece).answer();
            boolean raw = traits.contains(Trait.SHOWS_THOUGHTS)
                    || (traits.contains(Trait.SHOWS_THE_CLOSING_TAG) && piece.startsWith("</"));
            show(raw ? piece : answer);
        }
        delta.path("tool_calls").forEach(this::addToCalls);
    }

    private void addToCalls(JsonNode part) {
        if (part.has("id")) {
            calls.add(((ObjectNode) part.deepCopy()).without(List.of("index")));
            return;
        }
        int index = traits.contains(Trait.IGNORES_THE_INDEX)
                ? calls.size() - 1
                : part.path("index").intValue();
        ObjectNode function = (ObjectNode) calls.get(index).path("function");
        function.put(
                "arguments",
                function.path("arguments").stringValue()
                        + part.at("/function/arguments").stringValue());
    }

    private ObjectNode message() throws IOException {
        if (!traits.contains(Trait.KEEPS_HELD_TEXT)) {
            show(filter.finish().answer());
        }
        if (finish.isEmpty() && !traits.contains(Trait.NEEDS_NO_FINISH)) {
            throw new IOException("the reply has no end");
        }
        if (finish.equals("length") && !traits.contains(Trait.IGNORES_LENGTH)) {
            throw new IllegalStateException("the reply is too long");
        }
        ObjectNode message = Json.MAPPER
                .createObjectNode()
                .put("role", "assistant")
                .put("content", hasText() ? text.toString() : null);
        return calls.isEmpty() ? message : message.set("tool_calls", calls);
    }

    private void show(String piece) {
        text.append(piece);
        user.accept(piece);
    }
}
