package freyalab.kit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.Request;
import freyalab.support.Json;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * One request of the agent, and the response. The request's headers are not kept, because they may hold a real key.
 *
 * @param number counts a run's requests from 1
 * @param at since the run's first request
 * @param turn null if it belongs to no prompt
 * @param request null if the provider refused it as invalid
 * @param chunks grows while the response is sent
 */
public record Exchange(
        int number,
        Duration at,
        String path,
        String body,
        @Nullable Turn turn,
        @Nullable Request request,
        int status,
        Map<String, String> headers,
        List<Chunk> chunks) {
    static final String OPENAI_PATH = "/v1/chat/completions";
    static final String ANTHROPIC_PATH = "/v1/messages";

    /** Bytes that were sent together. None means that the body ended as it should. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Chunk(Duration at, byte[] bytes) {}

    /** An agent may also ask for a count of tokens or for embeddings, and go on without them. */
    static boolean isChat(String path) {
        return path.equals(OPENAI_PATH) || path.equals(ANTHROPIC_PATH);
    }

    JsonNode json() {
        return parse(body);
    }

    /** Whether the strict provider refused the request. A fault that a scenario injects is no refusal. */
    boolean isRefused() {
        return request == null;
    }

    boolean isOverflow() {
        JsonNode error = error();
        return error.path("code").asString("").equals("context_length_exceeded")
                || error.path("message").asString("").contains("prompt is too long");
    }

    String errorMessage() {
        return error().path("message").asString("");
    }

    Optional<Request> accepted() {
        return Optional.ofNullable(request);
    }

    private JsonNode error() {
        var bytes = new ByteArrayOutputStream();
        chunks.forEach(chunk -> bytes.writeBytes(chunk.bytes()));
        return parse(bytes.toString(UTF_8)).path("error");
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }
}
