package freyalab.ch02.toolarguments;

import freyalab.support.Json;
import java.util.List;
import java.util.stream.Stream;

/**
 * A generated schema with a value for it, all as JSON text.
 *
 * @param meant what the tool must get, if no field is wrong
 * @param wrongFields what a refusal must name
 */
record Sample(String schema, String written, String meant, List<String> wrongFields) {
    static Sample right(String schema, String value) {
        return new Sample(schema, value, value, List.of());
    }

    /** The path of a wrong field also names the field that holds its object. */
    Sample inside(String field) {
        List<String> names =
                Stream.concat(Stream.of(field), wrongFields.stream()).toList();
        return wrongFields.isEmpty() ? this : new Sample(schema, written, meant, names);
    }

    boolean needsConversion() {
        return !Json.MAPPER.readTree(written).equals(Json.MAPPER.readTree(meant));
    }

    Call callOf(String tool) {
        String definitions = schema.contains("$defs/code") ? FieldType.DEFINITIONS + "," : "";
        return new Call(tool, "{" + definitions + schema.substring(1), written);
    }
}
