package freyalab.provider.anthropic;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fits a JSON Schema to what Anthropic accepts, by changing it in place. The agent still checks arguments and answers
 * against the whole schema.
 */
final class AnthropicSchema {
    private static final Set<String> KEPT = Set.of(
            "type",
            "title",
            "description",
            "enum",
            "const",
            "properties",
            "required",
            "items",
            "anyOf",
            "$ref",
            "$defs",
            "definitions",
            "format");

    private static final Set<String> FORMATS =
            Set.of("date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid");

    /** Each of these can describe fields or items, which the model could no longer write if it were left out. */
    private static final List<String> NOT_EXPRESSIBLE =
            List.of("allOf", "if", "patternProperties", "prefixItems", "dependentSchemas", "dependentRequired");

    private AnthropicSchema() {}

    /** A tool may have any schema, but its top must be a plain object. The fields of any alternatives move there. */
    static ObjectNode forTool(ObjectNode schema) {
        for (String keyword : List.of("allOf", "anyOf", "oneOf")) {
            for (JsonNode alternative : schema.path(keyword)) {
                alternative
                        .path("properties")
                        .forEachEntry((name, field) ->
                                schema.withObjectProperty("properties").putIfAbsent(name, field));
            }
            schema.remove(keyword);
        }
        return schema.put("type", "object");
    }

    /**
     * Schema mode takes no bounds, and only objects that list all their fields. Empty if the schema needs more, such as
     * a map with any keys.
     */
    static Optional<ObjectNode> forAnswer(ObjectNode schema) {
        return fit(schema) ? Optional.of(schema) : Optional.empty();
    }

    private static boolean fit(JsonNode node) {
        if (!(node instanceof ObjectNode schema) || NOT_EXPRESSIBLE.stream().anyMatch(schema::has)) {
            return false;
        }
        if (schema.has("oneOf")) {
            schema.set("anyOf", schema.get("oneOf"));
        }
        boolean isObject =
                schema.has("properties") || schema.path("type").toString().contains("object");
        boolean hasShape = Stream.of("type", "enum", "const", "anyOf", "$ref").anyMatch(schema::has);
        if (!hasShape || (schema.has("anyOf") && schema.has("type")) || (isObject && !listsItsFields(schema))) {
            return false;
        }
        schema.retain(KEPT);
        if (!FORMATS.contains(schema.path("format").asString(""))) {
            schema.remove("format");
        }
        if (isObject) {
            schema.put("additionalProperties", false);
        }
        return (!schema.has("items") || fit(schema.get("items")))
                && Stream.of("properties", "anyOf", "$defs", "definitions")
                        .flatMap(keyword -> schema.path(keyword).valueStream())
                        .allMatch(AnthropicSchema::fit);
    }

    private static boolean listsItsFields(ObjectNode schema) {
        JsonNode fields = schema.path("properties");
        JsonNode others = schema.path("additionalProperties");
        boolean isClosed = others.isBoolean() && !others.booleanValue();
        return (isClosed || (others.isMissingNode() && !fields.isEmpty()))
                && schema.path("required").valueStream().allMatch(name -> fields.has(name.asString("")));
    }
}
