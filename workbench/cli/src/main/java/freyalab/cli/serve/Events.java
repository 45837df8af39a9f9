package freyalab.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What both pipes carry: JSON objects with a {@code type}. */
final class Events {
    private Events() {}

    static ObjectNode of(String type) {
        return object().put("type", type);
    }

    static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }

    static JsonNode tree(Object value) {
        return Json.MAPPER.valueToTree(value);
    }

    static byte[] bytes(JsonNode json) {
        return Json.MAPPER.writeValueAsString(json).getBytes(UTF_8);
    }
}
