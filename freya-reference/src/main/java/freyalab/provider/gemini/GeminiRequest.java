package freyalab.provider.gemini;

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
import freyalab.provider.ReplyBuilder;
import freyalab.support.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a request to {@code :streamGenerateContent}. */
record GeminiRequest(ModelCall call) {
    /** Google's placeholder for the signature of a call that Gemini did not make. */
    private static final String UNSIGNED = "skip_thought_signature_validator";

    ObjectNode body() {
        ObjectNode body = Json.MAPPER.createObjectNode();
        if (!call.systemText().isEmpty()) {
            body.putObject("systemInstruction").putArray("parts").addObject().put("text", call.systemText());
        }
        writeContents(body.putArray("contents"));
        if (!call.request().tools().isEmpty()) {
            ArrayNode declarations = body.putArray("tools").addObject().putArray("functionDeclarations");
            call.request().tools().forEach(tool -> declare(tool, declarations.addObject()));
        }
        call.parameters()
                .forEach((name, value) -> writeParameter(name, value, body.withObjectProperty("generationConfig")));
        // This field takes any JSON Schema. The older responseSchema has no references and no maps.
        call.responseSchema()
                .ifPresent(schema -> body.withObjectProperty("generationConfig")
                        .put("responseMimeType", "application/json")
                        .set("responseJsonSchema", schema));
        return body;
    }

    private static void declare(ToolSpec tool, ObjectNode declaration) {
        declaration.put("name", tool.name()).put("description", tool.description());
        ObjectNode parameters = GeminiSchema.of(ModelCall.schemaOf(tool));
        if (parameters.has("properties")) { // Gemini refuses an object that has none.
            declaration.set("parameters", parameters);
        }
    }

    private static void writeParameter(String name, JsonNode value, ObjectNode config) {
        if (!name.equals("responseFormat")) {
            config.set(name.equals(Request.MAX_TOKENS) ? "maxOutputTokens" : name, value);
        } else if (value.path("type").asString("").startsWith("json")) {
            config.put("responseMimeType", "application/json");
            JsonNode schema = value.has("jsonSchema") ? value.path("jsonSchema") : value.at("/json_schema/schema");
            if (schema.isObject()) {
                config.set("responseSchema", GeminiSchema.of(schema));
            }
        }
    }

    private void writeContents(ArrayNode contents) {
        boolean afterResult = false;
        for (Message message : call.request().messages()) {
            if (message instanceof SystemMessage) {
                continue;
            }
            ArrayNode parts = partsOf(message);
            if (afterResult && message instanceof ToolMessage) {
                // The results of parallel calls go back in one content, as the calls came.
                contents.get(contents.size() - 1).withArrayProperty("parts").addAll(parts);
            } else if (!parts.isEmpty()) {
                String role = message instanceof AssistantMessage ? "model" : "user";
                contents.addObject().put("role", role).set("parts", parts);
            }
            afterResult = message instanceof ToolMessage;
        }
    }

    private ArrayNode partsOf(Message message) {
        ArrayNode parts = Json.MAPPER.createArrayNode();
        if (message instanceof ToolMessage result) {
            ObjectNode response =
                    named(parts.addObject().putObject("functionResponse"), result.callId(), result.name());
            response.putObject("response").put("result", result.content());
        } else if (message instanceof AssistantMessage assistant) {
            writeModelParts(assistant, parts);
        } else if (message instanceof UserMessage user) {
            if (!user.content().isEmpty()) {
                parts.addObject().put("text", user.content());
            }
            for (Attachment attachment : user.attachments()) {
                parts.addObject()
                        .putObject("inlineData")
                        .put("mimeType", attachment.mediaType())
                        .put("data", attachment.base64());
            }
        }
        return parts;
    }

    private void writeModelParts(AssistantMessage assistant, ArrayNode parts) {
        if (assistant.signature() != null && !ModelCall.isReasoningDetails(assistant.signature())) {
            parts.addObject().put("text", assistant.content()).put("thoughtSignature", assistant.signature());
        } else if (!assistant.content().isEmpty()) {
            parts.addObject().put("text", assistant.content());
        }
        // Of parallel calls, Gemini signs only the first.
        int firstCall = parts.size();
        for (ToolCall toolCall : assistant.toolCalls()) {
            ObjectNode part = parts.addObject();
            named(part.putObject("functionCall"), toolCall.id(), toolCall.name())
                    .set("args", ModelCall.asObject(toolCall.arguments()).orElseGet(Json.MAPPER::createObjectNode));
            if (toolCall.signature() != null) {
                part.put("thoughtSignature", toolCall.signature());
            } else if (parts.size() == firstCall + 1 && call.isOn(ModelOptions.FILL_SIGNATURES)) {
                part.put("thoughtSignature", UNSIGNED);
            }
        }
    }

    /** An id goes back only if a server gave it. */
    private static ObjectNode named(ObjectNode function, String id, String name) {
        if (!ReplyBuilder.isGeneratedId(id)) {
            function.put("id", id);
        }
        return function.put("name", name);
    }
}
