package freyalab.kit.scripted;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads a request's fields, and refuses one of the wrong type by its name. */
final class Fields {
    private Fields() {}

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
}
