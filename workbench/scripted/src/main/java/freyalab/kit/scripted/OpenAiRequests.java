package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads the body of a request to OpenAI's chat completions. */
final class OpenAiRequests {
    /** Every parameter that OpenAI documents for chat completions. */
    private static final Set<String> PARAMETERS = Set.of("""
            audio frequency_penalty function_call functions logit_bias logprobs max_completion_tokens max_tokens
            messages metadata modalities model moderation n parallel_tool_calls prediction presence_penalty
            prompt_cache_key prompt_cache_options prompt_cache_retention reasoning_effort response_format
            safety_identifier seed service_tier stop store stream stream_options temperature tool_choice tools
            top_logprobs top_p user verbosity web_search_options
            """.split("\\s+"));

    private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");
    private static final List<String> NUMBERS =
            List.of("temperature", "top_p", "presence_penalty", "frequency_penalty", "seed");

    private OpenAiRequests() {}

    static ChatRequest read(Incoming incoming) {
        JsonNode json = incoming.body();
        if (!incoming.anyParameters()) {
            Fields.allowOnly(json, PARAMETERS);
        }
        String limit = json.hasNonNull("max_completion_tokens") ? "max_completion_tokens" : "max_tokens";
        Map<String, Object> parameters = Fields.parameters(
                json, NUMBERS, Fields.positive(json, limit, Integer.MAX_VALUE), Fields.texts(json, "stop", 4));
        List<ToolSpec> tools = Fields.array(json, "tools").stream()
                .map(tool -> Fields.tool(tool.path(Fields.text(tool, "type")), "parameters", TOOL_NAME))
                .toList();
        var history = new History();
        for (JsonNode message : Fields.nonEmptyArray(json, "messages")) {
            add(message, history);
            checkSignatures(message, incoming.signatures());
        }
        return new ChatRequest(
                incoming,
                new Request(history.messages(), tools, SchemaModes.withOpenAi(json, parameters)),
                Fields.text(json, "model"),
                Fields.flag(json, "stream"),
                Fields.flag(json.path("stream_options"), "include_usage"),
                !json.path("tool_choice").asString("").equals("none"),
                Math.max(1, Fields.positive(json, "n", 128)));
    }

    private static void add(JsonNode json, History history) {
        String role = Fields.text(json, "role");
        switch (role) {
            case "system", "developer" -> history.add(new SystemMessage(text(json)));
            case "user" -> history.add(new UserMessage(text(json), attachments(json)));
            case "assistant" -> history.add(assistant(json));
            case "tool" -> history.addResult(ToolCall::id, Fields.text(json, "tool_call_id"), text(json));
            default -> throw Refusal.invalid("Unknown role: '" + role + "'.");
        }
    }

    /** OpenAI has no signatures. A gateway hands these on to the vendor behind it, which knows its own. */
    private static void checkSignatures(JsonNode message, Signatures signatures) {
        for (JsonNode detail : Fields.array(message, "reasoning_details")) {
            if (!signatures.isOwn(detail.path("data").asString(""))) {
                throw new Refusal(400, "invalid_signature", "These reasoning_details were not given by this server.");
            }
        }
    }

    private static AssistantMessage assistant(JsonNode json) {
        if (!attachments(json).isEmpty()) {
            throw Refusal.invalid("The content of an assistant's message can hold only text.");
        }
        var calls = new ArrayList<ToolCall>();
        for (JsonNode call : Fields.array(json, "tool_calls")) {
            JsonNode function = call.path("function");
            calls.add(new ToolCall(
                    Fields.text(call, "id"), Fields.text(function, "name"), Fields.text(function, "arguments")));
        }
        String content = json.hasNonNull("content") || calls.isEmpty() ? text(json) : "";
        return new AssistantMessage(content, json.path("reasoning_content").asString(""), calls, null);
    }

    private static String text(JsonNode message) {
        if (!message.path("content").isArray()) {
            return Fields.text(message, "content");
        }
        return String.join(
                "\n",
                Fields.array(message, "content").stream()
                        .filter(OpenAiRequests::isText)
                        .map(part -> Fields.text(part, "text"))
                        .toList());
    }

    private static List<Attachment> attachments(JsonNode message) {
        return message.path("content")
                .valueStream()
                .filter(part -> !isText(part))
                .map(OpenAiRequests::attachment)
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
