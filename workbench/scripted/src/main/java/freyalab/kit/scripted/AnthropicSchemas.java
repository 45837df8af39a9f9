package freyalab.kit.scripted;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The part of JSON Schema to which Anthropic can hold a reply. */
final class AnthropicSchemas {
    private static final List<String> UNSUPPORTED = List.of("""
            minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems uniqueItems
            contains minProperties maxProperties patternProperties propertyNames oneOf not if""".split("\\s+"));

    private AnthropicSchemas() {}

    /** The text of the schema that a request gives for its reply. */
    static Optional<String> read(JsonNode body) {
        JsonNode config = body.path("output_config");
        AnthropicFields.allowOnly(config, "output_config.", "effort format");
        if (!config.hasNonNull("format")) {
            return Optional.empty();
        }
        JsonNode format = config.path("format");
        AnthropicFields.allowOnly(format, "output_config.format.", "type schema");
        if (!format.path("type").asString("").equals("json_schema")
                || !format.path("schema").isObject()) {
            throw Refusal.invalid("output_config.format: needs the type 'json_schema' and a schema");
        }
        check(format.path("schema"));
        return Optional.of(format.path("schema").toString());
    }

    private static void check(JsonNode schema) {
        UNSUPPORTED.stream().filter(schema::has).findFirst().ifPresent(keyword -> {
            throw refusal("property '" + keyword + "' is not supported");
        });
        if (schema.path("minItems").asInt(0) > 1) {
            throw refusal("'minItems' values other than 0 or 1 are not supported");
        }
        boolean object =
                schema.has("properties") || schema.path("type").toString().contains("\"object\"");
        if (object && !schema.path("additionalProperties").toString().equals("false")) {
            throw refusal("For 'object' type, 'additionalProperties' must be explicitly set to false");
        }
        for (String group : List.of("properties", "anyOf", "allOf", "$defs", "definitions")) {
            schema.path(group).forEach(AnthropicSchemas::check);
        }
        schema.optional("items").ifPresent(AnthropicSchemas::check);
    }

    private static Refusal refusal(String reason) {
        return Refusal.invalid("output_config.format.schema: " + reason);
    }
}
