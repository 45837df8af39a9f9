package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.support.Json;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The demo model's answer to a request with a schema: the simplest value of that shape, with its answer in words in each
 * free string. It does not meet every keyword, such as {@code pattern}, and then the agent's check fails.
 */
final class SchemaAnswer {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern IN_PROMPT =
            Pattern.compile(Pattern.quote(AgentWords.SCHEMA_FOLLOWS) + "\n(\\{[^\n]*)");

    /** Below this depth it writes only what it must, so a schema that contains itself comes to an end. */
    private static final int FULL_DEPTH = 5;

    private static final int MAX_DEPTH = 50;
    private static final int MAX_VALUES = 2_000;

    private final JsonNode root;
    private final String words;
    private int values;

    private SchemaAnswer(JsonNode root, String words) {
        this.root = root;
        this.words = words;
    }

    /** The reply as it is, if it calls a tool or the request has no schema. */
    static AssistantMessage fit(AssistantMessage reply, Request request) {
        if (!reply.toolCalls().isEmpty()) {
            return reply;
        }
        int label = reply.content().indexOf(DemoModel.LABEL);
        String words = reply.content().substring(label);
        // A schema mode leaves no room for a thought.
        String thought = request.parameters().containsKey(Request.RESPONSE_SCHEMA)
                ? ""
                : reply.content().substring(0, label);
        return schemaOf(request)
                .map(schema -> new AssistantMessage(thought + new SchemaAnswer(schema, words).value(schema, 0)))
                .orElse(reply);
    }

    private static Optional<JsonNode> schemaOf(Request request) {
        try {
            return Optional.ofNullable((String) request.parameters().get(Request.RESPONSE_SCHEMA))
                    .or(() -> request.messages().stream()
                            .filter(SystemMessage.class::isInstance)
                            .flatMap(message ->
                                    IN_PROMPT.matcher(message.content()).results())
                            .map(found -> found.group(1))
                            .findFirst())
                    .map(Json.MAPPER.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)::readTree);
        } catch (JacksonException notASchema) {
            return Optional.empty();
        }
    }

    private JsonNode value(JsonNode schema, int depth) {
        String reference = schema.path("$ref").asString("");
        JsonNode options = schema.path(schema.has("anyOf") ? "anyOf" : schema.has("oneOf") ? "oneOf" : "allOf");
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            return NODES.nullNode();
        } else if (schema.has("const") || schema.has("enum")) {
            return schema.has("const")
                    ? schema.path("const")
                    : schema.path("enum").optional(0).orElse(NODES.nullNode());
        } else if (reference.equals("#") || reference.startsWith("#/")) {
            return value(root.at(reference.substring(1)), depth + 1);
        } else if (!options.isEmpty() && !schema.has("properties")) {
            return value(options.path(depth < FULL_DEPTH ? 0 : options.size() - 1), depth + 1);
        }
        JsonNode type = schema.path("type").isArray() ? schema.path("type").path(0) : schema.path("type");
        return switch (type.asString(schema.has("properties") ? "object" : "string")) {
            case "object" -> object(schema, depth);
            case "array" -> array(schema, depth);
            case "integer", "number" -> number(schema);
            case "boolean" -> NODES.booleanNode(false);
            case "null" -> NODES.nullNode();
            default -> NODES.stringNode(string(schema));
        };
    }

    private ObjectNode object(JsonNode schema, int depth) {
        ObjectNode object = NODES.objectNode();
        schema.path("properties").forEachEntry((name, property) -> {
            if (depth < FULL_DEPTH || schema.path("required").valueStream().anyMatch(NODES.stringNode(name)::equals)) {
                object.set(name, value(property, depth + 1));
            }
        });
        return object;
    }

    private ArrayNode array(JsonNode schema, int depth) {
        ArrayNode array = NODES.arrayNode();
        JsonNode tuple = schema.path(schema.path("items").isArray() ? "items" : "prefixItems");
        tuple.forEach(item -> array.add(value(item, depth + 1)));
        int size = Math.min(MAX_VALUES, schema.path("minItems").asInt(depth < FULL_DEPTH ? 1 : 0));
        while (array.size() < size && values <= MAX_VALUES) {
            array.add(value(schema.path("items"), depth + 1));
        }
        return array;
    }

    private static JsonNode number(JsonNode schema) {
        double least = Math.max(
                Math.ceil(schema.path("minimum").asDouble(0)),
                Math.floor(schema.path("exclusiveMinimum").asDouble(-1)) + 1);
        return NODES.numberNode(
                (long) Math.min(Math.max(least, 0), schema.path("maximum").asDouble(Long.MAX_VALUE)));
    }

    private String string(JsonNode schema) {
        return switch (schema.path("format").asString("")) {
            case "date" -> "2000-01-01";
            case "date-time" -> "2000-01-01T00:00:00Z";
            case "email" -> "scripted@example.com";
            case "uri" -> "https://example.com/scripted";
            case "uuid" -> "00000000-0000-4000-8000-000000000000";
            default ->
                words.codePoints()
                        .limit(Math.max(0, schema.path("maxLength").asInt(Integer.MAX_VALUE)))
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString();
        };
    }
}
