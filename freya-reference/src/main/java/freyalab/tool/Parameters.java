package freyalab.tool;

import static java.util.stream.Collectors.joining;

import freyalab.support.Api;
import java.util.List;
import java.util.stream.Stream;

/** A short way to write the JSON Schema of flat arguments. Arguments that it does not list are refused. */
@Api
public final class Parameters {
    public static final Parameters NONE = new Parameters(List.of());

    private record Parameter(String name, String type, boolean required) {
        Parameter {
            if (!name.matches("[\\w-]+") || !type.matches("string|integer|number|boolean")) {
                throw new IllegalArgumentException("a parameter needs a name of letters, digits, _ or -, and the type "
                        + "string, integer, number or boolean; got " + name + " of type " + type);
            }
        }
    }

    private final List<Parameter> all;

    private Parameters(List<Parameter> all) {
        this.all = all;
    }

    /** One required argument, of type {@code string}, {@code integer}, {@code number} or {@code boolean}. */
    public static Parameters of(String name, String type) {
        return NONE.and(name, type);
    }

    public Parameters and(String name, String type) {
        return plus(new Parameter(name, type, true));
    }

    public Parameters optional(String name, String type) {
        return plus(new Parameter(name, type, false));
    }

    private Parameters plus(Parameter next) {
        return new Parameters(Stream.concat(all.stream(), Stream.of(next)).toList());
    }

    /** Compact, because it is sent with every request. */
    String schema() {
        String properties = all.stream()
                .map(each -> "\"%s\":{\"type\":\"%s\"}".formatted(each.name(), each.type()))
                .collect(joining(","));
        String required = all.stream()
                .filter(Parameter::required)
                .map(each -> '"' + each.name() + '"')
                .collect(joining(","));
        return "{\"type\":\"object\",\"properties\":{%s},%s\"additionalProperties\":false}"
                .formatted(properties, required.isEmpty() ? "" : "\"required\":[" + required + "],");
    }
}
