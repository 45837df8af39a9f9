package freyalab.provider.openai;

import freyalab.support.Json;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes {@code response_format} for a schema. OpenAI enforces a schema only in strict mode, which takes a subset of
 * JSON Schema. Any other schema is sent unchanged and not strict, because making it fit would change its meaning.
 */
final class ResponseFormat {
    private static final Set<String> STRICT_KEYWORDS = Set.of("""
            $defs $ref additionalProperties anyOf const description enum exclusiveMaximum exclusiveMinimum format items
            maxItems maximum minItems minimum multipleOf pattern properties required title type""".split("\\s+"));
    private static final Set<String> STRICT_FORMATS =
            Set.of("date", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "time", "uuid");

    private ResponseFormat() {}

    /** Empty unless the schema is for an object, because OpenAI takes no other root. */
    static Optional<ObjectNode> of(ObjectNode schema) {
        if (!schema.path("type").asString("").equals("object")) {
            return Optional.empty();
        }
        ObjectNode format = Json.MAPPER.createObjectNode().put("type", "json_schema");
        format.putObject("json_schema")
                .put("name", "reply")
                .put("strict", !schema.has("anyOf") && isStrict(schema))
                .set("schema", schema);
        return Optional.of(format);
    }

    private static boolean isStrict(JsonNode schema) {
        if (schema.has("$ref")) {
            return schema.size() == 1 && schema.path("$ref").asString("").matches("#|#/\\$defs/[^/]+");
        }
        return (schema.has("type") || schema.has("anyOf"))
                && STRICT_KEYWORDS.containsAll(schema.propertyNames())
                && (!schema.has("format")
                        || STRICT_FORMATS.contains(schema.path("format").asString("")))
                && (!hasType(schema, "object") || isClosedAndAllRequired(schema))
                && (!hasType(schema, "array") || schema.has("items"))
                && subschemas(schema).allMatch(ResponseFormat::isStrict);
    }

    private static boolean hasType(JsonNode schema, String name) {
        JsonNode type = schema.path("type");
        return (type.isArray() ? type.valueStream() : Stream.of(type))
                .anyMatch(one -> one.asString("").equals(name));
    }

    private static boolean isClosedAndAllRequired(JsonNode schema) {
        Set<String> required = schema.path("required")
                .valueStream()
                .map(name -> name.asString(""))
                .collect(Collectors.toSet());
        return schema.path("additionalProperties").equals(BooleanNode.FALSE)
                && schema.has("properties")
                && required.equals(Set.copyOf(schema.path("properties").propertyNames()));
    }

    private static Stream<JsonNode> subschemas(JsonNode schema) {
        return Stream.concat(
                Stream.of("properties", "$defs", "anyOf").map(schema::path).flatMap(JsonNode::valueStream),
                schema.optional("items").stream());
    }
}
