package freyalab.provider.anthropic;

import freyalab.message.AssistantMessage;
import freyalab.provider.ModelCall;
import freyalab.support.Json;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a reply with thinking keeps in its message's signature, as one JSON object.
 *
 * @param blocks all blocks, in order. A thinking block is whole. The message itself holds the text and the calls, so a
 *     text block has only its {@code length}, and a {@code tool_use} block only its type.
 * @param prefix see {@link ThinkingBinding#prefix}
 */
record SignedBlocks(List<JsonNode> blocks, String prefix) {
    /** Empty if the message has no signature, or one of another protocol. */
    static Optional<SignedBlocks> of(AssistantMessage message) {
        return Optional.ofNullable(message.signature())
                .flatMap(ModelCall::asObject)
                .filter(json -> json.path("blocks").isArray())
                .map(json -> new SignedBlocks(
                        json.path("blocks").valueStream().toList(),
                        json.path("prefix").asString("")));
    }

    static boolean isThinking(JsonNode block) {
        String type = block.path("type").asString("");
        return type.equals("thinking") || type.equals("redacted_thinking");
    }

    String toSignature() {
        ObjectNode json = Json.MAPPER.createObjectNode();
        json.putArray("blocks").addAll(blocks);
        return (prefix.isEmpty() ? json : json.put("prefix", prefix)).toString();
    }
}
