package freyalab.provider.anthropic;

import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.provider.ModelCall;
import freyalab.support.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a request to {@code /v1/messages}. */
final class AnthropicRequest {
    /** The protocol demands a limit. This one leaves room for a model that thinks without being asked to. */
    private static final int DEFAULT_MAX_TOKENS = 16_000;

    private static final int MIN_THINKING_BUDGET = 1024;

    private final ModelCall call;
    private final ModelFamily family;
    private final ObjectNode body = Json.MAPPER.createObjectNode();

    AnthropicRequest(ModelCall call) {
        this.call = call;
        this.family = ModelFamily.of(call);
    }

    ObjectNode body() {
        body.put("model", call.model().id()).put("stream", true);
        call.parameters().forEach(this::writeParameter);
        call.responseSchema().flatMap(AnthropicSchema::forAnswer).ifPresent(this::askForSchema);
        call.request().tools().forEach(this::declare);
        String system = call.systemText();
        if (!AnthropicMessages.isBlank(system)) {
            AnthropicMessages.addText(body.putArray("system"), system);
        }
        ArrayNode messages = AnthropicMessages.of(ThinkingBinding.of(call).messages());
        askForThinking(messages);
        if (!body.has("max_tokens")) {
            body.put(
                    "max_tokens",
                    defaultMaxTokens() + thinking().path("budget_tokens").asLong(0));
        }
        removeRefusedSampling();
        body.set("messages", messages);
        if (!call.isOn(ModelOptions.OMIT_CACHE_CONTROL)) {
            CacheMarks.addTo(body);
        }
        return body;
    }

    private void writeParameter(String name, JsonNode value) {
        switch (name) {
            case Request.MAX_TOKENS -> body.set("max_tokens", value);
            // The other protocols go up to 2.
            case "temperature" -> body.set(name, value.asDouble(0) > 1 ? body.numberNode(1) : value);
            case "topP" -> body.set("top_p", value);
            case "topK" -> body.set("top_k", value);
            case "stopSequences" ->
                value.valueStream()
                        .filter(stop -> !AnthropicMessages.isBlank(stop.asString(""))) // It would be refused.
                        .forEach(
                                stop -> body.withArrayProperty("stop_sequences").add(stop));
            case "responseFormat" ->
                askForSchema(value.has("jsonSchema") ? value.path("jsonSchema") : value.at("/json_schema/schema"));
            case "seed", "presencePenalty", "frequencyPenalty" -> {} // The protocol has none, and refuses them.
            default -> body.set(name, value);
        }
    }

    private void askForSchema(JsonNode schema) {
        if (schema.isObject()) {
            body.withObjectProperty("output_config")
                    .putObject("format")
                    .put("type", "json_schema")
                    .set("schema", schema);
        }
    }

    private void declare(ToolSpec tool) {
        body.withArrayProperty("tools")
                .addObject()
                .put("name", tool.name())
                .put("description", tool.description())
                .set("input_schema", AnthropicSchema.forTool(ModelCall.schemaOf(tool)));
    }

    private void askForThinking(ArrayNode messages) {
        long budget = call.setting(ModelOptions.THINKING_BUDGET).asLong(0);
        if (budget > 0 && family == ModelFamily.LATER_CLAUDE) {
            body.putObject("thinking").put("type", "adaptive");
        } else if (budget > 0) {
            body.putObject("thinking")
                    .put("type", "enabled")
                    .put("budget_tokens", Math.max(budget, MIN_THINKING_BUDGET));
        }
        if (body.path("thinking") instanceof ObjectNode thinking && thinking.has("budget_tokens")) {
            // Thinking counts towards max_tokens, and must leave room for the answer.
            long limit = body.path("max_tokens").asLong(Long.MAX_VALUE);
            if (thinking.path("budget_tokens").asLong(0) >= limit) {
                thinking.put("budget_tokens", limit / 2);
            }
            if (thinking.path("budget_tokens").asLong(0) < MIN_THINKING_BUDGET || beganWithoutThinking(messages)) {
                body.remove("thinking");
            }
        }
    }

    /** With a budget, a turn must begin with thinking. One that another model began cannot, so it goes on without. */
    private static boolean beganWithoutThinking(ArrayNode messages) {
        int prompt = messages.size() - 1;
        while (prompt > 0 && !AnthropicMessages.startsTurn(messages.get(prompt))) {
            prompt--;
        }
        JsonNode firstStep = messages.path(prompt + 1);
        return firstStep.isObject() && !SignedBlocks.isThinking(firstStep.at("/content/0"));
    }

    /** As it will be sent: {@code extraBody} is laid over the body later. */
    private JsonNode thinking() {
        JsonNode extra = call.setting(ModelOptions.EXTRA_BODY).path("thinking");
        return extra.isMissingNode() ? body.path("thinking") : extra;
    }

    /** Some servers refuse a limit that does not fit into the window beside the prompt. */
    private int defaultMaxTokens() {
        Model model = call.model();
        return family == ModelFamily.OTHER && model.hasWindow()
                ? Math.min(DEFAULT_MAX_TOKENS, Math.max(1, model.window() / 4))
                : DEFAULT_MAX_TOKENS;
    }

    private void removeRefusedSampling() {
        boolean thinks = !thinking().path("type").asString("disabled").equals("disabled");
        if (thinks || family == ModelFamily.LATER_CLAUDE) {
            body.remove(List.of("temperature", "top_p", "top_k"));
        } else if (body.has("temperature")) {
            body.remove("top_p"); // Claude takes only one of the two.
        }
    }
}
