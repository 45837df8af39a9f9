package freyalab.provider.anthropic;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ModelCall;
import freyalab.support.Json;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a conversation as messages of blocks. The roles alternate, and the user speaks first and last. */
final class AnthropicMessages {
    /** The types of image that the protocol takes, by how their Base64 starts. */
    private static final Map<String, String> IMAGE_TYPES =
            Map.of("/9j/", "image/jpeg", "iVBO", "image/png", "R0lG", "image/gif", "UklG", "image/webp");

    private final ArrayNode messages = Json.MAPPER.createArrayNode();

    private AnthropicMessages() {}

    static ArrayNode of(List<Message> history) {
        var writer = new AnthropicMessages();
        history.forEach(writer::write);
        // The model would take a last message of its own as the start of its reply, and a later Claude refuses that.
        if (!writer.endsWith("user")) {
            writer.add("user", addText(blocks(), "(continue)"));
        }
        return writer.messages;
    }

    /** Whether the user wrote the message. One that starts with a tool's result continues the model's turn. */
    static boolean startsTurn(JsonNode message) {
        return message.path("role").asString().equals("user")
                && !message.at("/content/0/type").asString().equals("tool_result");
    }

    private void write(Message message) {
        if (message instanceof UserMessage user) {
            ArrayNode blocks = blocks();
            // Anthropic advises to put an image or a document ahead of the question.
            user.attachments().forEach(attachment -> addAttachment(blocks, attachment));
            add("user", addText(blocks, user.content()));
        } else if (message instanceof AssistantMessage assistant) {
            add("assistant", blocksOf(assistant));
        } else if (message instanceof ToolMessage result) {
            add("user", blocks().add(blockOf(result)));
        }
    }

    /** Neighbours of one role become one message, so all results of one reply go back together. */
    private void add(String role, ArrayNode blocks) {
        if (blocks.isEmpty()) {
            return;
        }
        if (messages.isEmpty() && role.equals("assistant")) {
            add("user", addText(blocks(), "(earlier messages left out)"));
        }
        if (endsWith(role)) {
            messages.get(messages.size() - 1).withArrayProperty("content").addAll(blocks);
        } else {
            messages.addObject().put("role", role).set("content", blocks);
        }
    }

    private boolean endsWith(String role) {
        return messages.path(messages.size() - 1).path("role").asString("").equals(role);
    }

    /** The text and the calls go back into the places that they had between the thinking blocks. */
    private static ArrayNode blocksOf(AssistantMessage message) {
        List<JsonNode> order =
                SignedBlocks.of(message).map(SignedBlocks::blocks).orElse(List.of());
        long textsLeft = order.stream().filter(block -> block.has("length")).count();
        long thinkingLeft = order.stream().filter(SignedBlocks::isThinking).count();
        var calls = new ArrayDeque<>(message.toolCalls());
        String text = message.content();
        int written = 0;
        ArrayNode blocks = blocks();
        for (JsonNode block : order) {
            if (SignedBlocks.isThinking(block)) {
                blocks.add(block);
                thinkingLeft--;
            } else if (block.has("length")) {
                int end = --textsLeft == 0 ? text.length() : endOfBlock(text, written, block);
                String part = text.substring(written, end);
                // Without even a blank one, the thinking after it would move, which counts as a change.
                if (thinkingLeft > 0 || !isBlank(part)) {
                    blocks.add(block("text").put("text", part.isEmpty() ? " " : part));
                }
                written = end;
            } else if (!calls.isEmpty()) {
                blocks.add(blockOf(calls.remove()));
            }
        }
        addText(blocks, text.substring(written));
        calls.forEach(call -> blocks.add(blockOf(call)));
        // Thinking that led to nothing is refused.
        while (!blocks.isEmpty() && saysNothing(blocks.get(blocks.size() - 1))) {
            blocks.remove(blocks.size() - 1);
        }
        return blocks;
    }

    private static boolean saysNothing(JsonNode block) {
        return !block.has("input") && isBlank(block.path("text").asString(""));
    }

    /** The text may have changed since the length was noted, such as by the thought filter. */
    private static int endOfBlock(String text, int start, JsonNode block) {
        int end = start + Math.min(Math.max(block.path("length").asInt(0), 0), text.length() - start);
        return end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? end + 1 : end;
    }

    private static ObjectNode blockOf(ToolCall call) {
        return block("tool_use")
                .put("id", call.id())
                .put("name", call.name())
                .set("input", ModelCall.asObject(call.arguments()).orElseGet(Json.MAPPER::createObjectNode));
    }

    /** An error must have content. */
    private static ObjectNode blockOf(ToolMessage result) {
        ObjectNode block = block("tool_result")
                .put("tool_use_id", result.callId())
                .put("content", isBlank(result.content()) ? "(no output)" : result.content());
        // A call whose outcome is unknown may have taken effect, and an error would invite the model to repeat it.
        boolean failed = result.state() == ToolMessage.State.FAILED || result.state() == ToolMessage.State.DENIED;
        return failed ? block.put("is_error", true) : block;
    }

    /** The protocol has no block for a sound. The model is told of it, or it would invent what it was asked about. */
    private static void addAttachment(ArrayNode blocks, Attachment attachment) {
        String type = attachment.mediaType();
        if (IMAGE_TYPES.containsValue(type)) {
            // The server refuses an image that is not of its stated type, such as a JPEG that was saved as a .png.
            String data = attachment.base64();
            String start = data.substring(0, Math.min(4, data.length()));
            blocks.add(fileBlock("image", IMAGE_TYPES.getOrDefault(start, type), data));
        } else if (attachment.kind().equals("pdf")) {
            blocks.add(fileBlock("document", type, attachment.base64()));
        } else {
            String description = attachment.description().isBlank()
                    ? "left out, because this protocol cannot carry " + type
                    : attachment.description();
            addText(blocks, "[Attached " + attachment.kind() + " " + attachment.name() + ": " + description + "]");
        }
    }

    private static ObjectNode fileBlock(String blockType, String mediaType, String base64) {
        ObjectNode block = block(blockType);
        block.putObject("source")
                .put("type", "base64")
                .put("media_type", mediaType)
                .put("data", base64);
        return block;
    }

    /** A text block that is empty or only white space is refused. */
    static ArrayNode addText(ArrayNode blocks, String text) {
        return isBlank(text) ? blocks : blocks.add(block("text").put("text", text));
    }

    /** Unlike {@link String#isBlank}, this counts a no-break space too. */
    static boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (!Character.isWhitespace(next) && !Character.isSpaceChar(next) && next != '\u0085') {
                return false;
            }
        }
        return true;
    }

    private static ObjectNode block(String type) {
        return Json.MAPPER.createObjectNode().put("type", type);
    }

    private static ArrayNode blocks() {
        return Json.MAPPER.createArrayNode();
    }
}
