package freyalab.session;

import freyalab.support.FreyaException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the fields of a stored object, and names the one that is wrong. */
record Fields(JsonNode node) {
    String text(String name) {
        return get(name, JsonNode::isString, "text").stringValue();
    }

    @Nullable
    String optionalText(String name) {
        return has(name) ? text(name) : null;
    }

    int integer(String name) {
        return get(name, JsonNode::isInt, "a whole number").intValue();
    }

    long count(String name) {
        return get(name, value -> value.isInt() || value.isLong(), "a whole number")
                .longValue();
    }

    double number(String name) {
        return get(
                        name,
                        value -> value.isNumber()
                                && Double.isFinite(value.numberValue().doubleValue()),
                        "a number")
                .doubleValue();
    }

    boolean flag(String name) {
        return get(name, JsonNode::isBoolean, "true or false").booleanValue();
    }

    Fields object(String name) {
        return new Fields(get(name, JsonNode::isObject, "an object"));
    }

    /** An absent list is an empty one. */
    <T> List<T> list(String name, Function<Fields, T> item) {
        if (!has(name)) {
            return List.of();
        }
        return get(name, JsonNode::isArray, "a list")
                .valueStream()
                .map(Fields::new)
                .map(item)
                .toList();
    }

    boolean has(String name) {
        return node.hasNonNull(name);
    }

    private JsonNode get(String name, Predicate<JsonNode> valid, String expected) {
        JsonNode value = node.path(name);
        if (!valid.test(value)) {
            throw new FreyaException("\"" + name + "\" must be " + expected);
        }
        return value;
    }
}
