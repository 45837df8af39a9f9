package freyalab.provider.openai;

import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.ModelCall;
import freyalab.support.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a request to {@code /chat/completions}. */
record OpenAiRequest(ModelCall call) {
    private static final Map<String, String> PARAMETER_NAMES = Map.ofEntries(
            Map.entry(Request.MAX_TOKENS, "max_tokens"),
            Map.entry("topP", "top_p"),
            Map.entry("stopSequences", "stop"),
            Map.entry("presencePenalty", "presence_penalty"),
            Map.entry("frequencyPenalty", "frequency_penalty"));

    ObjectNode body() {
        ObjectNode body = Json.MAPPER.createObjectNode();
        call.parameters().forEach((name, value) -> writeParameter(name, value, body));
        call.responseSchema().flatMap(ResponseFormat::of).ifPresent(format -> body.set("response_format", format));
        body.put("model", call.model().id()).put("stream", true);
        if (!call.isOn(ModelOptions.OMIT_STREAM_OPTIONS)) {
            body.putObject("stream_options").put("include_usage", true);
        }
        writeMessages(body.putArray("messages"));
        for (ToolSpec tool : call.request().tools()) {
            body.withArrayProperty("tools")
                    .addObject()
                    .put("type", "function")
                    .putObject("function")
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .set("parameters", ModelCall.schemaOf(tool));
        }
        return body;
    }

    private void writeParameter(String name, JsonNode value, ObjectNode body) {
        if (name.equals(Request.MAX_TOKENS) && call.isOn(ModelOptions.USE_MAX_COMPLETION_TOKENS)) {
            body.set("max_completion_tokens", value);
        } else if (name.equals("seed") && call.isOn(ModelOptions.USE_RANDOM_SEED)) {
            body.set("random_seed", value);
        } else if (name.equals("responseFormat") && value.hasNonNull("jsonSchema")) {
            body.putObject("response_format")
                    .put("type", "json_schema")
                    .putObject("json_schema")
                    .put("name", "reply")
                    .set("schema", value.get("jsonSchema"));
        } else if (name.equals("responseFormat")) {
            body.set("response_format", value);
        } else if (!name.equals("topK")) { // This protocol has no top-k, and OpenAI refuses one.
            body.set(PARAMETER_NAMES.getOrDefault(name, name), value);
        }
    }

    private void writeMessages(ArrayNode messages) {
        boolean systemFirst = call.isOn(ModelOptions.SYSTEM_FIRST);
        if (systemFirst && !call.systemText().isEmpty()) {
            messages.addObject().put("role", "system").put("content", call.systemText());
        }
        boolean sendReasoning = call.isOn(ModelOptions.SEND_REASONING);
        List<Message> history = call.request().messages();
        int firstWithDetails = call.isOn(ModelOptions.SEND_REASONING_DETAILS) ? startOfTurn(history) : history.size();
        for (int i = 0; i < history.size(); i++) {
            Message message = history.get(i);
            if (systemFirst && message instanceof SystemMessage) {
                continue;
            }
            ObjectNode json = messages.addObject().put("role", message.role()).put("content", message.content());
            if (message instanceof UserMessage user && !user.attachments().isEmpty()) {
                writeParts(user, json.putArray("content"));
            } else if (message instanceof AssistantMessage assistant) {
                if (sendReasoning) {
                    json.put("reasoning_content", assistant.reasoning());
                }
                if (i >= firstWithDetails && ModelCall.isReasoningDetails(assistant.signature())) {
                    json.set("reasoning_details", Json.MAPPER.readTree(assistant.signature()));
                }
                writeToolCalls(assistant, json);
            } else if (message instanceof ToolMessage result) {
                json.put("tool_call_id", result.callId());
            }
        }
    }

    /** Only the current turn needs its signatures. Those of earlier turns may be another model's, and be refused. */
    private static int startOfTurn(List<Message> history) {
        int start = history.size();
        while (start > 0 && !(history.get(start - 1) instanceof UserMessage)) {
            start--;
        }
        return start;
    }

    private static void writeParts(UserMessage user, ArrayNode parts) {
        if (!user.content().isEmpty()) {
            parts.addObject().put("type", "text").put("text", user.content());
        }
        for (Attachment attachment : user.attachments()) {
            ObjectNode part = parts.addObject();
            if (attachment.kind().equals("audio")) {
                part.put("type", "input_audio")
                        .putObject("input_audio")
                        .put("data", attachment.base64())
                        .put("format", audioFormat(attachment.mediaType()));
            } else if (attachment.kind().equals("pdf")) {
                part.put("type", "file")
                        .putObject("file")
                        .put("filename", attachment.name())
                        .put("file_data", dataUrl(attachment));
            } else {
                part.put("type", "image_url").putObject("image_url").put("url", dataUrl(attachment));
            }
        }
    }

    private static String dataUrl(Attachment attachment) {
        return "data:" + attachment.mediaType() + ";base64," + attachment.base64();
    }

    private static String audioFormat(String mediaType) {
        String subtype = mediaType.substring(mediaType.indexOf('/') + 1);
        return switch (subtype) {
            case "mpeg" -> "mp3";
            case "x-wav", "wave", "vnd.wave" -> "wav";
            default -> subtype;
        };
    }

    private static void writeToolCalls(AssistantMessage assistant, ObjectNode json) {
        if (assistant.content().isEmpty() && !assistant.toolCalls().isEmpty()) {
            json.putNull("content");
        }
        for (ToolCall toolCall : assistant.toolCalls()) {
            json.withArrayProperty("tool_calls")
                    .addObject()
                    .put("id", toolCall.id())
                    .put("type", "function")
                    .putObject("function")
                    .put("name", toolCall.name())
                    .put("arguments", toolCall.arguments());
        }
    }
}
