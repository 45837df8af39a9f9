package freyalab.provider.openai;

import freyalab.provider.JsonCursor;
import freyalab.provider.ModelCall;
import freyalab.provider.ReplyBuilder;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Collects OpenRouter's {@code reasoning_details}. They hold the signatures of a model's thoughts, and Gemini and
 * Claude refuse a tool's result without them. They are kept as the message's signature, in a JSON array.
 */
final class ReasoningDetails {
    private static final int MAX_CHARS = 16 * 1024 * 1024;

    private final ReplyBuilder reply;
    private final List<String> pieces = new ArrayList<>();
    private long chars;

    ReasoningDetails(ReplyBuilder reply) {
        this.reply = reply;
    }

    void read(JsonCursor json) {
        json.forEachItem(() -> add(json.textOrJson()));
    }

    private void add(String piece) {
        chars += piece.length();
        if (chars > MAX_CHARS) {
            reply.abort("more than " + MAX_CHARS + " characters of reasoning_details");
        } else if (!piece.isEmpty()) {
            pieces.add(piece);
        }
    }

    /** Gives the reply the details so far. A thought arrives in pieces, and must go back whole with its signature. */
    void keep() {
        ArrayNode details = Json.MAPPER.createArrayNode();
        var thought = new ArrayList<ObjectNode>();
        for (String text : pieces) {
            ModelCall.asObject(text).ifPresent(piece -> {
                if (!thought.isEmpty() && !continues(thought.get(thought.size() - 1), piece)) {
                    details.add(joined(thought));
                    thought.clear();
                }
                thought.add(piece);
            });
        }
        if (!thought.isEmpty()) {
            reply.setSignature(details.add(joined(thought)).toString());
        }
    }

    private static boolean continues(ObjectNode last, ObjectNode piece) {
        return Set.of("reasoning.text", "reasoning.summary")
                        .contains(piece.path("type").asString(""))
                && piece.path("type").equals(last.path("type"))
                && piece.path("index").equals(last.path("index"))
                && last.path("signature").asString("").isEmpty();
    }

    private static ObjectNode joined(List<ObjectNode> thought) {
        if (thought.size() == 1) {
            return thought.get(0);
        }
        String field = thought.get(0).path("type").asString("").equals("reasoning.text") ? "text" : "summary";
        ObjectNode whole = Json.MAPPER.createObjectNode();
        var text = new StringBuilder();
        for (ObjectNode piece : thought) {
            text.append(piece.path(field).asString(""));
            whole.setAll(piece.removeNulls());
        }
        return whole.put(field, text.toString());
    }
}
