package freyalab.ch02.toolarguments;

import static freyalab.ch02.toolarguments.FieldType.json;
import static java.util.stream.Collectors.joining;

import freyalab.kit.contract.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Builds a schema and arguments together, so the right verdict is known without a validator. */
final class SampleGenerator {
    /** Values that the stretch converts. */
    static final List<Sample> CONVERTIBLE = List.of(
            convertible("{'type':'integer'}", "'101'", "101"),
            convertible("{'type':'integer'}", "'-3'", "-3"),
            convertible("{'type':'integer'}", "'0'", "0"),
            convertible("{'type':'integer'}", "'9007199254740993'", "9007199254740993"),
            convertible("{'type':'number'}", "'2.5'", "2.5"),
            convertible("{'type':'boolean'}", "'true'", "true"),
            convertible("{'type':'boolean'}", "'false'", "false"),
            convertible("{'type':'array','items':{'type':'integer'}}", "['1',2,'3']", "[1,2,3]"),
            convertible("{'type':'array','items':{'type':'integer'}}", "'[1, 2]'", "[1,2]"),
            convertible("{'type':'object'}", "'{\\'a\\': 1}'", "{'a':1}"));

    /** A field with no {@code written} value is left out by the model. One with no {@code meant} value is dropped. */
    private record Field(String name, boolean required, Sample value) {}

    private final Choices choices;
    private final List<FieldType> types;
    private final boolean withWrong;
    private final boolean withConvertible;
    private int nextName;

    SampleGenerator(Choices choices, int limit, boolean withWrong, boolean withConvertible) {
        this.choices = choices;
        this.types = FieldType.all(limit);
        this.withWrong = withWrong;
        this.withConvertible = withConvertible;
        nextName = 1_000 + limit;
    }

    Sample object(int depth) {
        List<Field> fields = new ArrayList<>(choices.list(1, 4, () -> field(depth)));
        String schema = json("{'type':'object','properties':")
                + members(fields, Sample::schema)
                + json(",'required':")
                + fields.stream()
                        .filter(Field::required)
                        .map(field -> '"' + field.name() + '"')
                        .collect(joining(",", "[", "]"));
        boolean closed = choices.oneIn(2);
        if (choices.oneIn(4) && (withWrong || !closed)) {
            String extra = name();
            fields.add(new Field(extra, false, new Sample("", "1", "1", closed ? List.of(extra) : List.of())));
        }
        return new Sample(
                schema + (closed ? json(",'additionalProperties':false}") : "}"),
                members(choices.shuffled(fields), Sample::written),
                members(fields, Sample::meant),
                fields.stream()
                        .flatMap(field -> field.value().wrongFields().stream())
                        .toList());
    }

    private Field field(int depth) {
        String name = name();
        // A message may escape the awkward start of a name, so only the rest is looked for in it.
        String fullName = choices.oneOf(List.of("", "", "工资", "a/b~", "x.")) + name;
        boolean required = choices.oneIn(2);
        if (depth > 0 && choices.oneIn(3)) {
            Sample inner = object(depth - 1).inside(name);
            return new Field(fullName, required, choices.oneIn(2) ? listOf(inner) : inner);
        }
        FieldType type = choices.oneOf(types);
        if (withWrong && choices.oneIn(4)) {
            String value = required && choices.oneIn(2) ? "" : choices.oneOf(type.wrong());
            return new Field(fullName, required, new Sample(type.schema(), value, "", List.of(name)));
        }
        if (withConvertible && choices.oneIn(2)) {
            Sample value = choices.oneOf(CONVERTIBLE);
            boolean isNull = !required && choices.oneIn(2);
            return new Field(fullName, required, isNull ? new Sample(value.schema(), "null", "", List.of()) : value);
        }
        String value = !required && choices.oneIn(4) ? "" : choices.oneOf(type.right());
        return new Field(fullName, required, Sample.right(type.schema(), value));
    }

    private Sample listOf(Sample item) {
        int more = choices.between(0, 1);
        return new Sample(
                json("{'type':'array','items':") + item.schema() + "}",
                "[" + (item.written() + ",").repeat(more) + item.written() + "]",
                "[" + (item.meant() + ",").repeat(more) + item.meant() + "]",
                item.wrongFields());
    }

    private String name() {
        return "f" + nextName++;
    }

    private static String members(List<Field> fields, Function<Sample, String> part) {
        return fields.stream()
                .filter(field -> !part.apply(field.value()).isEmpty())
                .map(field -> '"' + field.name() + "\":" + part.apply(field.value()))
                .collect(joining(",", "{", "}"));
    }

    private static Sample convertible(String schema, String written, String meant) {
        return new Sample(json(schema), json(written), json(meant), List.of());
    }
}
