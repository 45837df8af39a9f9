package freyalab.kit.scripted;

import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The body of a chat request, read and checked.
 *
 * @param maxTokens 0 when the request sets no limit
 */
record ChatRequest(
        Request request,
        String model,
        boolean stream,
        boolean wantsUsage,
        boolean mayCallTools,
        int choices,
        int maxTokens,
        List<String> stops) {

    /** Every parameter that OpenAI documents for chat completions. */
    private static final Set<String> PARAMETERS = Set.of("""
            audio frequency_penalty function_call functions logit_bias logprobs max_completion_tokens max_tokens
            messages metadata modalities model moderation n parallel_tool_calls prediction presence_penalty
            prompt_cache_key prompt_cache_options prompt_cache_retention reasoning_effort response_format
            safety_identifier seed service_tier stop store stream stream_options temperature tool_choice tools
            top_logprobs top_p user verbosity web_search_options
            """.split("\\s+"));

    private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");
    private static final Pattern UNDERSCORE = Pattern.compile("_([a-z])");

    /** @throws Refusal if a vendor would refuse the body */
    static ChatRequest read(byte[] body) {
        JsonNode json = parse(body);
        for (String name : json.propertyNames()) {
            if (!PARAMETERS.contains(name)) {
                throw new Refusal(400, "unknown_parameter", "Unknown parameter: '" + name + "'.");
            }
        }
        String limit = json.hasNonNull("max_completion_tokens") ? "max_completion_tokens" : "max_tokens";
        int maxTokens = positive(json, limit, Integer.MAX_VALUE);
        List<String> stops = stops(json.path("stop"));
        List<ToolSpec> tools =
                Fields.array(json, "tools").stream().map(ChatRequest::tool).toList();
        return new ChatRequest(
                new Request(WireMessages.read(json), tools, parameters(json, maxTokens, stops)),
                Fields.text(json, "model"),
                Fields.flag(json, "stream"),
                Fields.flag(json.path("stream_options"), "include_usage"),
                !json.path("tool_choice").asString("").equals("none"),
                Math.max(1, positive(json, "n", 128)),
                maxTokens,
                stops);
    }

    /** What the script may act on: under {@code tool_choice: none} the tools are paid for but cannot be called. */
    Request offered() {
        return mayCallTools ? request : new Request(request.messages(), List.of(), request.parameters());
    }

    private static JsonNode parse(byte[] body) {
        try {
            JsonNode json = Json.MAPPER.readTree(body);
            if (!json.isObject()) {
                throw Refusal.invalid("The body must be a JSON object.");
            }
            return json;
        } catch (JacksonException e) {
            throw Refusal.invalid("The body is not valid JSON: " + e.getOriginalMessage());
        }
    }

    private static int positive(JsonNode json, String name, int max) {
        JsonNode value = json.path(name);
        if (!json.hasNonNull(name)) {
            return 0;
        }
        if (!value.isInt() || value.intValue() < 1 || value.intValue() > max) {
            throw Refusal.invalid("'" + name + "' must be a whole number from 1 to " + max + ".");
        }
        return value.intValue();
    }

    private static List<String> stops(JsonNode stop) {
        if (stop.isMissingNode() || stop.isNull()) {
            return List.of();
        }
        List<JsonNode> stops = stop.isArray() ? List.copyOf(stop.values()) : List.of(stop);
        if (stops.size() > 4 || !stops.stream().allMatch(JsonNode::isString)) {
            throw Refusal.invalid("'stop' must be a string, or an array of at most 4 strings.");
        }
        return stops.stream()
                .map(JsonNode::stringValue)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static ToolSpec tool(JsonNode tool) {
        JsonNode function = tool.path(Fields.text(tool, "type"));
        String name = Fields.text(function, "name");
        if (!TOOL_NAME.matcher(name).matches()) {
            throw Refusal.invalid("The tool name '" + name + "' does not match " + TOOL_NAME + ".");
        }
        JsonNode schema = function.path("parameters");
        if (function.hasNonNull("parameters") && !schema.isObject()) {
            throw Refusal.invalid("The parameters of the tool '" + name + "' must be a JSON Schema object.");
        }
        return new ToolSpec(
                name, function.path("description").asString(""), schema.isObject() ? schema.toString() : "");
    }

    /** The settings under the names that a {@link Request} uses. */
    private static Map<String, Object> parameters(JsonNode json, int maxTokens, List<String> stops) {
        var parameters = new HashMap<String, Object>();
        for (String name : List.of("temperature", "top_p", "presence_penalty", "frequency_penalty", "seed")) {
            if (!json.hasNonNull(name)) {
                continue;
            }
            if (!json.path(name).isNumber()) {
                throw Refusal.invalid("'" + name + "' must be a number.");
            }
            String camelCase =
                    UNDERSCORE.matcher(name).replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT));
            parameters.put(camelCase, json.path(name).numberValue());
        }
        if (maxTokens > 0) {
            parameters.put("maxTokens", maxTokens);
        }
        if (!stops.isEmpty()) {
            parameters.put("stopSequences", stops);
        }
        return parameters;
    }
}
