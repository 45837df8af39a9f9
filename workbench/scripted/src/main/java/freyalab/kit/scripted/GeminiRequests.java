package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the body of a request to Gemini's {@code generateContent}. */
final class GeminiRequests {
    private static final Set<String> FIELDS = names("""
            cachedContent contents continuationToken generationConfig labels model safetySettings serviceTier store
            systemInstruction toolConfig tools""");
    private static final Set<String> CONFIG_FIELDS = names("""
            audioTranscriptionConfig candidateCount enableEnhancedCivicAnswers frequencyPenalty imageConfig logprobs
            maxOutputTokens mediaResolution presencePenalty responseJsonSchema responseLogprobs responseMimeType
            responseModalities responseSchema seed speechConfig stopSequences temperature thinkingConfig topK topP""");

    /** The subset of OpenAPI that a tool's {@code parameters} may use. */
    private static final Set<String> SCHEMA_FIELDS = names("""
            anyOf default description enum example format items maxItems maxLength maxProperties maximum minItems
            minLength minProperties minimum nullable pattern properties propertyOrdering required title type""");

    private static final Set<String> PART_FIELDS = names("""
            codeExecutionResult executableCode fileData functionCall functionResponse inlineData mediaResolution
            partMetadata text thought thoughtSignature videoMetadata""");

    /** What Google takes in place of a signature, for a call that another model made. */
    private static final Set<String> PLACEHOLDERS =
            names("skip_thought_signature_validator context_engineering_is_the_way_to_go");

    private static final List<String> NUMBERS =
            List.of("temperature", "topP", "topK", "presencePenalty", "frequencyPenalty", "seed");
    private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_.:-]{0,127}");

    private GeminiRequests() {}

    static ChatRequest read(Incoming incoming, String model, boolean stream) {
        JsonNode json = incoming.body();
        JsonNode config = json.path("generationConfig");
        Fields.allowOnly(json, FIELDS);
        Fields.allowOnly(config, CONFIG_FIELDS);
        Map<String, Object> parameters = Fields.parameters(
                config,
                NUMBERS,
                Fields.positive(config, "maxOutputTokens", Integer.MAX_VALUE),
                Fields.texts(config, "stopSequences", 5));
        List<ToolSpec> tools = Fields.array(json, "tools").stream()
                .flatMap(tool -> Fields.array(tool, "functionDeclarations").stream())
                .map(GeminiRequests::tool)
                .toList();
        var history = new History();
        if (json.hasNonNull("systemInstruction")) {
            history.add(new SystemMessage(text(Fields.array(json.path("systemInstruction"), "parts"), false)));
        }
        for (JsonNode content : Fields.nonEmptyArray(json, "contents")) {
            Fields.array(content, "parts").forEach(part -> checkPart(part, incoming.signatures()));
            add(content, history);
        }
        requireSignatures(history.messages());
        return new ChatRequest(
                incoming,
                new Request(history.messages(), tools, SchemaModes.withGemini(json, parameters)),
                model,
                stream,
                true,
                !json.at("/toolConfig/functionCallingConfig/mode").asString("").equals("NONE"),
                Math.max(1, Fields.positive(config, "candidateCount", 8)));
    }

    private static ToolSpec tool(JsonNode declaration) {
        checkSchema(declaration.path("parameters"));
        return Fields.tool(
                declaration, declaration.has("parameters") ? "parameters" : "parametersJsonSchema", TOOL_NAME);
    }

    private static void checkSchema(JsonNode schema) {
        Fields.allowOnly(schema, SCHEMA_FIELDS);
        schema.path("properties").forEach(GeminiRequests::checkSchema);
        schema.path("anyOf").forEach(GeminiRequests::checkSchema);
        schema.optional("items").ifPresent(GeminiRequests::checkSchema);
    }

    private static void checkPart(JsonNode part, Signatures signatures) {
        Fields.allowOnly(part, PART_FIELDS);
        String signature = part.path("thoughtSignature").asString("");
        if (!signature.isEmpty() && !PLACEHOLDERS.contains(signature) && !signatures.isOwn(signature)) {
            throw new Refusal(400, "invalid_signature", "Corrupted thought signature.");
        }
    }

    private static void add(JsonNode content, History history) {
        List<JsonNode> parts = Fields.nonEmptyArray(content, "parts");
        String role = content.hasNonNull("role") ? Fields.text(content, "role") : "user";
        switch (role) {
            case "model" -> history.add(assistant(parts));
            case "user" -> addUser(parts, history);
            default -> throw Refusal.invalid("Unknown role: '" + role + "'.");
        }
    }

    private static void addUser(List<JsonNode> parts, History history) {
        List<JsonNode> results = each(parts, "functionResponse").toList();
        for (JsonNode result : results) {
            // A result is an object. One that only wraps a text counts as that text.
            JsonNode response = result.path("response");
            JsonNode value = response.size() == 1 ? response.iterator().next() : response;
            String text = value.isString() ? value.stringValue() : response.toString();
            if (result.hasNonNull("id")) {
                history.addResult(ToolCall::id, Fields.text(result, "id"), text);
            } else {
                history.addResult(ToolCall::name, Fields.text(result, "name"), text);
            }
        }
        // The results of parallel calls must all be in one content.
        history.requireAllAnswered();
        if (results.size() < parts.size()) {
            List<Attachment> attachments = each(parts, "inlineData")
                    .map(data -> new Attachment("", Fields.text(data, "mimeType"), Fields.text(data, "data"), ""))
                    .toList();
            history.add(new UserMessage(text(parts, false), attachments));
        }
    }

    private static AssistantMessage assistant(List<JsonNode> parts) {
        var calls = new ArrayList<ToolCall>();
        String textSignature = null;
        for (JsonNode part : parts) {
            String signature = part.hasNonNull("thoughtSignature") ? Fields.text(part, "thoughtSignature") : null;
            JsonNode call = part.path("functionCall");
            if (call.isObject()) {
                String name = Fields.text(call, "name");
                String id = call.hasNonNull("id") ? Fields.text(call, "id") : name + "_" + calls.size();
                calls.add(new ToolCall(
                        id, name, call.hasNonNull("args") ? call.path("args").toString() : "{}", signature));
            } else if (signature != null) {
                textSignature = signature;
            }
        }
        return new AssistantMessage(text(parts, false), text(parts, true), calls, textSignature);
    }

    /** Since the user's last message, the first call of each reply must have a signature. */
    private static void requireSignatures(List<Message> messages) {
        for (int i = messages.size() - 1; i >= 0 && !(messages.get(i) instanceof UserMessage); i--) {
            if (messages.get(i) instanceof AssistantMessage reply
                    && !reply.toolCalls().isEmpty()
                    && reply.toolCalls().get(0).signature() == null) {
                throw new Refusal(
                        400,
                        "missing_signature",
                        "The call of '" + reply.toolCalls().get(0).name() + "' has no thoughtSignature.");
            }
        }
    }

    private static String text(List<JsonNode> parts, boolean thoughts) {
        return parts.stream()
                .filter(part -> part.has("text") && Fields.flag(part, "thought") == thoughts)
                .map(part -> Fields.text(part, "text"))
                .collect(Collectors.joining());
    }

    private static Stream<JsonNode> each(List<JsonNode> parts, String field) {
        return parts.stream().flatMap(part -> part.optional(field).stream());
    }

    private static Set<String> names(String list) {
        return Set.of(list.split("\\s+"));
    }
}
