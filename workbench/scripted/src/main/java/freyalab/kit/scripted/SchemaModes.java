package freyalab.kit.scripted;

import freyalab.message.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the schema mode of a request into {@link Request#RESPONSE_SCHEMA}, and refuses what the vendor refuses. */
final class SchemaModes {
    private static final Set<String> NOT_STRICT =
            Set.of("allOf", "oneOf", "not", "if", "then", "else", "dependentRequired", "dependentSchemas");

    private SchemaModes() {}

    static Map<String, Object> withOpenAi(JsonNode body, Map<String, Object> parameters) {
        if (!body.at("/response_format/type").asString("").equals("json_schema")) {
            return parameters;
        }
        JsonNode format = body.at("/response_format/json_schema");
        String name = Fields.text(format, "name");
        JsonNode schema = format.path("schema");
        if (!schema.path("type").asString("").equals("object")) {
            throw Refusal.invalid("The schema for response_format '" + name + "' must have the type object.");
        }
        if (Fields.flag(format, "strict")) {
            requireStrict(schema);
        }
        return with(schema, parameters);
    }

    /** Like Gemini 2.5, it takes no schema together with tools. */
    static Map<String, Object> withGemini(JsonNode body, Map<String, Object> parameters) {
        JsonNode config = body.path("generationConfig");
        if (!config.has("responseJsonSchema")) {
            return parameters;
        }
        if (config.has("responseSchema")
                || !config.path("responseMimeType").asString("").equals("application/json")) {
            throw Refusal.invalid(
                    "responseJsonSchema needs the responseMimeType application/json, and no responseSchema.");
        }
        if (!Fields.array(body, "tools").isEmpty()) {
            throw Refusal.invalid("Function calling cannot be used with the responseMimeType application/json.");
        }
        return with(config.path("responseJsonSchema"), parameters);
    }

    private static void requireStrict(JsonNode schema) {
        if (NOT_STRICT.stream().anyMatch(schema::has)) {
            throw Refusal.invalid("A strict schema may not use allOf, oneOf, not, or a condition.");
        }
        if (schema.has("properties") || schema.path("type").asString("").equals("object")) {
            Set<String> required = Set.copyOf(Fields.texts(schema, "required", Integer.MAX_VALUE));
            if (schema.path("additionalProperties").asBoolean(true)
                    || !required.containsAll(schema.path("properties").propertyNames())) {
                throw Refusal.invalid(
                        "In a strict schema, each object must require all its properties, and set additionalProperties to false.");
            }
        }
        Stream.of("properties", "$defs", "anyOf")
                .map(schema::path)
                .flatMap(JsonNode::valueStream)
                .forEach(SchemaModes::requireStrict);
        schema.optional("items").ifPresent(SchemaModes::requireStrict);
    }

    private static Map<String, Object> with(JsonNode schema, Map<String, Object> parameters) {
        var all = new HashMap<>(parameters);
        all.put(Request.RESPONSE_SCHEMA, schema.toString());
        return all;
    }
}
