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

/** Reads a request's fields, and refuses one of the wrong type by its name. */
final class Fields {
    private static final Pattern UNDERSCORE = Pattern.compile("_([a-z])");

    private Fields() {}

    static JsonNode parse(byte[] body) {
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

    static void allowOnly(JsonNode object, Set<String> names) {
        for (String name : object.propertyNames()) {
            if (!names.contains(name)) {
                throw new Refusal(400, "unknown_parameter", "Unknown parameter: '" + name + "'.");
            }
        }
    }

    /** A string that must be there. */
    static String text(JsonNode parent, String name) {
        if (!parent.path(name).isString()) {
            throw Refusal.invalid("'" + name + "' is required, and must be a string.");
        }
        return parent.path(name).stringValue();
    }

    /** False when absent. */
    static boolean flag(JsonNode parent, String name) {
        if (parent.hasNonNull(name) && !parent.path(name).isBoolean()) {
            throw Refusal.invalid("'" + name + "' must be true or false.");
        }
        return parent.path(name).asBoolean(false);
    }

    /** Empty when absent. */
    static List<JsonNode> array(JsonNode parent, String name) {
        if (parent.hasNonNull(name) && !parent.path(name).isArray()) {
            throw Refusal.invalid("'" + name + "' must be an array.");
        }
        return List.copyOf(parent.path(name).values());
    }

    static List<JsonNode> nonEmptyArray(JsonNode parent, String name) {
        List<JsonNode> items = array(parent, name);
        if (items.isEmpty()) {
            throw Refusal.invalid("'" + name + "' must hold at least one item.");
        }
        return items;
    }

    /** 0 when absent. */
    static int positive(JsonNode json, String name, int max) {
        JsonNode value = json.path(name);
        if (!json.hasNonNull(name)) {
            return 0;
        }
        if (!value.isInt() || value.intValue() < 1 || value.intValue() > max) {
            throw Refusal.invalid("'" + name + "' must be a whole number from 1 to " + max + ".");
        }
        return value.intValue();
    }

    /** Empty when absent. One string counts as a list of one, and empty strings are left out. */
    static List<String> texts(JsonNode parent, String name, int max) {
        if (!parent.hasNonNull(name)) {
            return List.of();
        }
        List<JsonNode> texts = parent.path(name).isArray() ? array(parent, name) : List.of(parent.path(name));
        if (texts.size() > max || !texts.stream().allMatch(JsonNode::isString)) {
            throw Refusal.invalid("'" + name + "' must be a string, or an array of at most " + max + " strings.");
        }
        return texts.stream()
                .map(JsonNode::stringValue)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** The settings under the names that a {@link Request} uses. {@code numbers} names the fields to copy. */
    static Map<String, Object> parameters(JsonNode parent, List<String> numbers, int maxTokens, List<String> stops) {
        var parameters = new HashMap<String, Object>();
        for (String name : numbers) {
            if (!parent.hasNonNull(name)) {
                continue;
            }
            if (!parent.path(name).isNumber()) {
                throw Refusal.invalid("'" + name + "' must be a number.");
            }
            String camelCase =
                    UNDERSCORE.matcher(name).replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT));
            parameters.put(camelCase, parent.path(name).numberValue());
        }
        if (maxTokens > 0) {
            parameters.put(Request.MAX_TOKENS, maxTokens);
        }
        if (!stops.isEmpty()) {
            parameters.put(ChatRequest.STOP_SEQUENCES, stops);
        }
        return parameters;
    }

    /** A tool's declaration, with its schema in the field of that name. */
    static ToolSpec tool(JsonNode function, String schemaField, Pattern validName) {
        String name = text(function, "name");
        if (!validName.matcher(name).matches()) {
            throw Refusal.invalid("The tool name '" + name + "' does not match " + validName + ".");
        }
        JsonNode schema = function.path(schemaField);
        if (function.hasNonNull(schemaField) && !schema.isObject()) {
            throw Refusal.invalid("The parameters of the tool '" + name + "' must be a JSON Schema object.");
        }
        return new ToolSpec(
                name, function.path("description").asString(""), schema.isObject() ? schema.toString() : "");
    }
}
