package freyalab.kit.scripted;

import static java.util.stream.Collectors.joining;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads a request to Anthropic's Messages API. */
final class AnthropicRequests {
    static final String VERSION_HEADER = "anthropic-version";

    /** The parameters for sampling that each version of the API has. */
    private static final Map<String, String> SAMPLING_BY_VERSION =
            Map.of("2023-06-01", " temperature top_k top_p", "2026-10-21", "");

    private static final Pattern TOOL_NAME = Pattern.compile("[a-zA-Z0-9_-]{1,128}");

    private AnthropicRequests() {}

    static ChatRequest read(Incoming incoming) {
        String sampling = SAMPLING_BY_VERSION.get(incoming.headers().getOrDefault(VERSION_HEADER, ""));
        if (sampling == null) {
            throw Refusal.invalid(VERSION_HEADER + ": header is required, and must be 2023-06-01 or 2026-10-21");
        }
        JsonNode json = incoming.body();
        if (!incoming.anyParameters()) {
            AnthropicFields.allowOnly(json, "", """
                    cache_control container diagnostics inference_geo max_tokens messages metadata model output_config
                    service_tier speed stop_sequences stream system thinking tool_choice tools""" + sampling);
        }
        Map<String, Object> parameters = parameters(json);
        List<AnthropicBlock> blocks = AnthropicBlock.allOf(json);
        blocks.forEach(AnthropicFields::check);
        checkOrder(blocks);
        AnthropicCache.checkMarks(json, blocks);
        new AnthropicThinking(incoming).check(blocks);
        Request request = toRequest(blocks, parameters);
        return new ChatRequest(
                incoming,
                request,
                Fields.text(json, "model"),
                Fields.flag(json, "stream"),
                true,
                mayCallTools(json, request.tools()),
                1);
    }

    /** What checked blocks say, in no vendor's format. They may end anywhere, as a cached prefix does. */
    static Request toRequest(List<AnthropicBlock> blocks, Map<String, Object> parameters) {
        var tools = new ArrayList<ToolSpec>();
        var messages = new ArrayList<Message>();
        var calledNames = new HashMap<String, String>();
        for (List<AnthropicBlock> run : AnthropicBlock.byRole(blocks)) {
            switch (run.get(0).role()) {
                case "tools" -> run.forEach(tool -> tools.add(Fields.tool(tool.json(), "input_schema", TOOL_NAME)));
                case "system" -> messages.add(new SystemMessage(text(run, "text")));
                case "assistant" -> {
                    List<ToolCall> calls =
                            each(run, "tool_use").map(AnthropicRequests::call).toList();
                    calls.forEach(call -> calledNames.put(call.id(), call.name()));
                    messages.add(new AssistantMessage(text(run, "text"), text(run, "thinking"), calls, null));
                }
                default -> {
                    each(run, "tool_result").forEach(result -> messages.add(result(result, calledNames)));
                    if (!run.get(run.size() - 1).is("tool_result")) {
                        List<Attachment> images =
                                each(run, "image").map(AnthropicRequests::image).toList();
                        messages.add(new UserMessage(text(run, "text"), images));
                    }
                }
            }
        }
        return new Request(messages, tools, parameters);
    }

    private static Map<String, Object> parameters(JsonNode json) {
        int maxTokens = Fields.positive(json, "max_tokens", Integer.MAX_VALUE);
        if (maxTokens == 0) {
            throw Refusal.invalid("max_tokens: Field required");
        }
        if (Fields.array(json, "stop_sequences").stream()
                .anyMatch(stop -> stop.asString("").isBlank())) {
            throw Refusal.invalid("stop_sequences: each stop sequence must contain non-whitespace");
        }
        for (String name : List.of("temperature", "top_p")) {
            if (json.path(name).asDouble(0) < 0 || json.path(name).asDouble(0) > 1) {
                throw Refusal.invalid(name + ": must be from 0 to 1");
            }
        }
        if (json.hasNonNull("temperature") && json.hasNonNull("top_p")) {
            throw Refusal.invalid("`temperature` and `top_p` cannot both be specified for this model.");
        }
        AnthropicFields.allowOnly(json.path("metadata"), "metadata.", "user_id");
        var parameters = new HashMap<>(Fields.parameters(
                json, List.of("temperature", "top_p", "top_k"), maxTokens, Fields.texts(json, "stop_sequences", 8191)));
        AnthropicSchemas.read(json).ifPresent(schema -> parameters.put(Request.RESPONSE_SCHEMA, schema));
        return parameters;
    }

    private static boolean mayCallTools(JsonNode json, List<ToolSpec> tools) {
        List<String> names = tools.stream().map(ToolSpec::name).toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw Refusal.invalid("tools: Tool names must be unique.");
        }
        JsonNode choice = json.path("tool_choice");
        String type = json.hasNonNull("tool_choice") ? choice.path("type").asString("") : "auto";
        boolean possible =
                switch (type) {
                    case "auto", "none" -> true;
                    case "any" -> !names.isEmpty();
                    case "tool" -> names.contains(Fields.text(choice, "name"));
                    default -> throw Refusal.invalid("tool_choice.type: must be 'auto', 'any', 'tool' or 'none'");
                };
        if (!possible) {
            throw Refusal.invalid("tool_choice: asks for a tool that is not in `tools`");
        }
        return !type.equals("none");
    }

    /** The user begins and ends. Each call has an id of its own, and its result opens the next message. */
    private static void checkOrder(List<AnthropicBlock> blocks) {
        var used = new HashSet<String>();
        var open = new LinkedHashSet<String>();
        boolean begun = false;
        for (AnthropicBlock block : blocks) {
            begun |= block.role().equals("user");
            if (!begun && block.role().equals("assistant")) {
                throw block.refusal("the first message must use the 'user' role");
            }
        }
        for (List<AnthropicBlock> run : AnthropicBlock.byRole(blocks)) {
            for (AnthropicBlock block : run) {
                if (block.is("tool_result") && !open.remove(block.text("tool_use_id"))) {
                    throw block.refusal(
                            "unexpected `tool_use_id` found in `tool_result` blocks: " + block.text("tool_use_id"));
                }
                if (!block.is("tool_result")) {
                    requireAnswered(open, block);
                }
            }
            requireAnswered(open, run.get(0));
            for (AnthropicBlock call : each(run, "tool_use").toList()) {
                if (!used.add(call.text("id"))) {
                    throw call.refusal("`tool_use` ids must be unique");
                }
                open.add(call.text("id"));
            }
        }
        AnthropicBlock last = blocks.get(blocks.size() - 1);
        requireAnswered(open, last);
        if (!last.role().equals("user")) {
            throw last.refusal("This model takes no prefill. The conversation must end with a user message.");
        }
    }

    private static void requireAnswered(Set<String> open, AnthropicBlock at) {
        if (!open.isEmpty()) {
            throw at.refusal("`tool_use` ids were found without `tool_result` blocks immediately after: "
                    + String.join(", ", open));
        }
    }

    private static ToolCall call(AnthropicBlock block) {
        return new ToolCall(
                block.text("id"), block.text("name"), block.json().path("input").toString());
    }

    private static ToolMessage result(AnthropicBlock block, Map<String, String> calledNames) {
        String id = block.text("tool_use_id");
        return new ToolMessage(
                id,
                calledNames.getOrDefault(id, ""),
                text(block.inner(), "text"),
                Fields.flag(block.json(), "is_error") ? ToolMessage.State.FAILED : ToolMessage.State.COMPLETED);
    }

    /** A link is never fetched: it stands for an image with no bytes. */
    private static Attachment image(AnthropicBlock block) {
        JsonNode source = block.json().path("source");
        return source.has("url")
                ? new Attachment(Fields.text(source, "url"), "image/*", "", "")
                : new Attachment("", Fields.text(source, "media_type"), Fields.text(source, "data"), "");
    }

    /** Blocks of the types {@code text} and {@code thinking} have their text in a field of that name. */
    private static String text(List<AnthropicBlock> blocks, String type) {
        return each(blocks, type).map(block -> block.text(type)).collect(joining("\n"));
    }

    private static Stream<AnthropicBlock> each(List<AnthropicBlock> blocks, String type) {
        return blocks.stream().filter(block -> block.is(type));
    }
}
