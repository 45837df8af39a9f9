package freyalab.provider.gemini;

import freyalab.support.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Narrows a JSON Schema to the OpenAPI subset that Gemini takes. It is safe to lose rules here, because the
 * agent checks arguments against the whole schema.
 */
final class GeminiSchema {
    private static final Set<String> KEPT = Set.of(
            "title",
            "description",
            "nullable",
            "default",
            "pattern",
            "minimum",
            "maximum",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
            "minProperties",
            "maxProperties");
    private static final Set<String> FORMATS = Set.of("date-time", "enum", "int32", "int64", "float", "double");

    private final JsonNode root;
    private final Set<String> openReferences = new HashSet<>();

    private GeminiSchema(JsonNode root) {
        this.root = root;
    }

    static ObjectNode of(JsonNode schema) {
        return new GeminiSchema(schema).narrow(schema);
    }

    private ObjectNode narrow(JsonNode schema) {
        ObjectNode narrow = Json.MAPPER.createObjectNode();
        copy(schema, narrow);
        if (narrow.path("type").asString("").equals("array") && !narrow.has("items")) {
            narrow.putObject("items");
        }
        return narrow;
    }

    private void copy(JsonNode schema, ObjectNode narrow) {
        for (var entry : schema.properties()) {
            JsonNode value = entry.getValue();
            switch (entry.getKey()) {
                case "type" -> copyType(value.isArray() ? value : List.of(value), narrow);
                case "const" -> copyChoices(List.of(value), narrow);
                case "enum" -> copyChoices(List.copyOf(value.values()), narrow);
                case "items" -> narrow.set("items", narrow(value));
                case "properties" ->
                    value.forEachEntry((name, property) ->
                            narrow.withObjectProperty("properties").set(name, narrow(property)));
                case "required" ->
                    value.forEach(name -> narrow.withArrayProperty("required").add(name));
                case "anyOf", "oneOf" ->
                    value.forEach(option -> narrow.withArrayProperty("anyOf").add(narrow(option)));
                case "allOf" -> value.forEach(part -> copy(part, narrow));
                case "$ref" -> inline(value.asString(""), narrow);
                default -> {
                    boolean knownFormat = entry.getKey().equals("format") && FORMATS.contains(value.asString(""));
                    if (knownFormat || KEPT.contains(entry.getKey())) {
                        narrow.set(entry.getKey(), value);
                    }
                }
            }
        }
    }

    /** OpenAPI has one type to a schema, and says {@code nullable} where JSON Schema lists {@code null}. */
    private static void copyType(Iterable<JsonNode> types, ObjectNode narrow) {
        for (JsonNode type : types) {
            if (type.asString("").equals("null")) {
                narrow.put("nullable", true);
            } else {
                narrow.putIfAbsent("type", type);
            }
        }
    }

    /** Gemini's enums hold only strings. */
    private static void copyChoices(List<JsonNode> choices, ObjectNode narrow) {
        List<JsonNode> values =
                choices.stream().filter(choice -> !choice.isNull()).toList();
        if (!values.isEmpty() && values.stream().allMatch(JsonNode::isString)) {
            narrow.put("type", "string").putArray("enum").addAll(values);
        }
    }

    /** A schema that contains itself is written out once, and is any object below that. */
    private void inline(String reference, ObjectNode narrow) {
        if (reference.startsWith("#/") && openReferences.add(reference)) {
            copy(root.at(reference.substring(1)), narrow);
            openReferences.remove(reference);
        } else {
            narrow.put("type", "object");
        }
    }
}
