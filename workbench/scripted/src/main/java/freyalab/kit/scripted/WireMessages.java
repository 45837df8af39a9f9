package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads a request's messages, and holds them to a vendor's rule: each tool call has exactly one result, at once. */
final class WireMessages {
    private final Map<String, ToolCall> unanswered = new LinkedHashMap<>();

    private WireMessages() {}

    static List<Message> read(JsonNode request) {
        var reader = new WireMessages();
        var messages = new ArrayList<Message>();
        for (JsonNode message : Fields.array(request, "messages")) {
            messages.add(reader.message(message));
        }
        if (messages.isEmpty()) {
            throw Refusal.invalid("'messages' must hold at least one message.");
        }
        reader.requireAllAnswered();
        return messages;
    }

    private Message message(JsonNode json) {
        String role = Fields.text(json, "role");
        if (role.equals("tool")) {
            return result(json);
        }
        requireAllAnswered();
        return switch (role) {
            case "system", "developer" -> new SystemMessage(text(json));
            case "user" -> new UserMessage(text(json), attachments(json));
            case "assistant" -> assistant(json);
            default -> throw Refusal.invalid("Unknown role: '" + role + "'.");
        };
    }

    private ToolMessage result(JsonNode json) {
        String id = Fields.text(json, "tool_call_id");
        ToolCall call = unanswered.remove(id);
        if (call == null) {
            throw new Refusal(400, "orphan_tool_result", "The tool result '" + id + "' answers no preceding call.");
        }
        return ToolMessage.answering(call, text(json));
    }

    private AssistantMessage assistant(JsonNode json) {
        for (JsonNode wire : Fields.array(json, "tool_calls")) {
            JsonNode function = wire.path("function");
            var call = new ToolCall(
                    Fields.text(wire, "id"), Fields.text(function, "name"), Fields.text(function, "arguments"));
            if (call.id().isEmpty() || unanswered.put(call.id(), call) != null) {
                throw Refusal.invalid("Each tool call needs an id of its own, and '" + call.id() + "' is not one.");
            }
        }
        String content = json.hasNonNull("content") || unanswered.isEmpty() ? text(json) : "";
        String reasoning = json.path("reasoning_content").asString("");
        return new AssistantMessage(content, reasoning, List.copyOf(unanswered.values()), null);
    }

    private void requireAllAnswered() {
        if (!unanswered.isEmpty()) {
            throw new Refusal(400, "unanswered_tool_call", "These tool calls have no result: " + unanswered.keySet());
        }
    }

    private static String text(JsonNode message) {
        if (!message.path("content").isArray()) {
            return Fields.text(message, "content");
        }
        return String.join(
                "\n",
                Fields.array(message, "content").stream()
                        .filter(WireMessages::isText)
                        .map(part -> Fields.text(part, "text"))
                        .toList());
    }

    private static List<Attachment> attachments(JsonNode message) {
        return message.path("content")
                .valueStream()
                .filter(part -> !isText(part))
                .map(WireMessages::attachment)
                .toList();
    }

    private static boolean isText(JsonNode part) {
        return Fields.text(part, "type").equals("text");
    }

    private static Attachment attachment(JsonNode part) {
        String type = Fields.text(part, "type");
        JsonNode media = part.path(type);
        return switch (type) {
            case "image_url" -> image(Fields.text(media, "url"));
            case "input_audio" ->
                new Attachment("", "audio/" + Fields.text(media, "format"), Fields.text(media, "data"), "");
            default -> throw Refusal.invalid("This model takes no content part of the type '" + type + "'.");
        };
    }

    /** A link is never fetched: it stands for an image with no bytes. */
    private static Attachment image(String url) {
        int data = url.indexOf(";base64,");
        if (!url.startsWith("data:image/") || data < 0) {
            return new Attachment(url, "image/*", "", "");
        }
        return new Attachment("", url.substring("data:".length(), data), url.substring(data + ";base64,".length()), "");
    }
}
