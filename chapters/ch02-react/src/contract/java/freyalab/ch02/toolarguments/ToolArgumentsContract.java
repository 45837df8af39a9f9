package freyalab.ch02.toolarguments;

import static freyalab.ch02.toolarguments.FieldType.json;

import freyalab.ch02.sample.AwkwardText;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Stress;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.ArgumentCheck.Invalid;
import freyalab.tool.ArgumentCheck.Valid;
import freyalab.tool.ArgumentCheck.Verdict;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** In the JSON here, ' stands for ", and ID for the name of a field, which comes from the seed. */
@Contract
final class ToolArgumentsContract {
    private final Version<ArgumentCheck> checks;
    private final Random random;
    private final ArgumentCheck check;
    private final String id;
    private final int n;
    private final Call pay;
    /** Its schema allows anything, so a validator alone refuses nothing. */
    private final Call any;

    ToolArgumentsContract(Version<ArgumentCheck> checks, Random random) {
        this.checks = checks;
        this.random = random;
        check = checks.create();
        id = "user" + random.nextInt(1000);
        n = 100 + random.nextInt(900);
        pay = tool("{'type':'integer'}");
        any = new Call("list_" + random.nextInt(1000), "{}", "");
    }

    @Rule(number = 1, id = "valid", says = "Arguments that meet the schema reach the tool unchanged.")
    void valid() {
        assertUnchanged(pay.with(text(" {\r\n'ID': " + n + "}\n")));
        assertUnchanged(any.with("{}"));
        for (String part : AwkwardText.PARTS) {
            String string = Json.MAPPER.writeValueAsString(part);
            assertUnchanged(any.with(text("{'ID':@,'more':[@,{@:1}]}").replace("@", string)));
        }
        assertUnchanged(any.with(text("{'arguments':'{}','a':{'ID':1},'b':{'ID':null}}")));
        assertUnchanged(any.with(text("{'ID':'" + "工资 ".repeat(25_000) + "'}")));
        assertUnchanged(any.with(text("{'ID':" + "[".repeat(70) + "1,".repeat(1_100) + n + "]".repeat(70) + "}")));
        assertUnchanged(new Call("page", text("{'properties':{'ID':{'default':1}}}"), "{}"));
        for (FieldType type : FieldType.all(n)) {
            type.right().forEach(value -> assertUnchanged(tool(type.schema()).with(field(value))));
        }
    }

    @Rule(number = 2, id = "bad-syntax", says = "Broken JSON becomes a failed call that the model can read.")
    void badSyntax() {
        for (String broken : List.of(
                "{ID: 1}",
                "{'ID': 1,}",
                "{'ID': 01}",
                "{'ID': NaN}",
                "{'ID'：1}",
                "{'ID': 1 /* me */}",
                "user " + n,
                "{'ID': 1}}",
                "{'ID': 1} Done.",
                "Sure: {'ID': 1}",
                "```json\n{'ID': 1}\n```",
                "{'ID': 'a\nb'}")) {
            assertRefused(any.with(text(broken)));
        }
        assertRefused(pay.with("{'" + id + "': 101}"));
        assertRefused(any.with(text("{'ID':" + "[".repeat(20_000))));
    }

    @Rule(
            number = 3,
            id = "no-guessing",
            says = "A cut call or a doubtful value is refused, and never mended by a guess.")
    void noGuessing() {
        assertRefused(pay.with(text("{'ID': 10")));
        String whole = text("{'ID': " + n + ", 'to': [{'a': '}'}]}");
        for (int end = 1; end < whole.length(); end++) {
            assertRefused(any.with(whole.substring(0, end)));
        }
        for (String inDoubt : List.of("'00" + n + "'", "'1e3'", "'" + n + ".5'", n + ".5", "null")) {
            assertRefused(pay.with(field(inDoubt)), id);
        }
        assertRefused(tool("{'additionalProperties':{'type':'string'}}").with(field("{'red':null}")), "red");
        String huge = n + "45678901234567890123";
        assertRefusedOrReaches(pay.with(field("'" + huge + "'")), field(huge));
        String tooExact = "0." + n + "45678901234567891";
        assertRefusedOrReaches(tool("{'type':'number'}").with(field("'" + tooExact + "'")), field(tooExact));
    }

    @Rule(number = 4, id = "not-an-object", says = "Valid JSON that is no object is refused.")
    void notAnObject() {
        for (String arguments : List.of("null", "[]", "[{'ID':1}]", "true", "'{}'", "''", String.valueOf(n))) {
            assertRefused(pay.with(text(arguments)));
            assertRefused(any.with(text(arguments)));
        }
    }

    @Rule(
            number = 5,
            id = "schema",
            says = "An object that breaks the schema is refused, and each wrong field is named.")
    void schema() {
        assertRefused(pay.with(text("{'arguments': '{\\'ID\\': 101}'}")), id);
        assertRefused(pay.with("{}"), id);
        for (FieldType type : FieldType.all(n)) {
            type.wrong().forEach(value -> assertRefused(tool(type.schema()).with(field(value)), id));
        }
        assertRefused(new Call("none", json("{'additionalProperties':false}"), field("1")), id);
        assertRefused(new Call("some", json("{'minProperties':1}"), "{}"));
        assertRefused(new Call("both", text("{'dependentRequired':{'a':['ID']}}"), json("{'a':1}")));
        String[] many = IntStream.range(100, 400).mapToObj(i -> id + "_" + i).toArray(String[]::new);
        assertRefused(new Call("form", json("{'required':['" + String.join("','", many) + "']}"), "{}"), many);
        // The errors differ only in the start of their paths, and the first must not crowd out the last.
        String lists = json("{'additionalProperties':{'additionalProperties':{'items':{'type':'integer'}}}}");
        String sums = "{'" + String.join("':{'ID':['x','y']},'", many) + "':{'ID':['x']}}";
        assertRefused(new Call("sums", lists, text(sums)), many);
        Call sum = tool("{'items':{'type':'integer'}}");
        assertRefused(sum.with(field("[" + "1,".repeat(1_100) + "'x']")), id);
        // One of the last two items is number 101, whether the count starts at 0 or at 1.
        assertRefused(sum.with(field("['x'," + "1,".repeat(99) + "'x','x']")), id, "101");
    }

    @Rule(number = 6, id = "blank", says = "Blank arguments are the empty object, which the schema then judges.")
    void blank() {
        for (String blank : List.of("", " \r\n\t")) {
            assertReaches(any.with(blank), "{}");
            assertRefused(pay.with(blank), id);
        }
    }

    @Rule(number = 7, id = "one-meaning", says = "Arguments that can be read in two ways are refused.")
    void oneMeaning() {
        for (String first : List.of("1", "null", "" + n)) {
            assertRefused(pay.with(text("{'ID': " + first + ", 'ID': " + n + "}")));
        }
        assertRefused(pay.with(text("{'ID': 1, '\\u0075" + id.substring(1) + "': " + n + "}")));
        assertRefused(any.with(text("{'to': [{'ID': 1, 'a': 2, 'ID': " + n + "}]}")));
        assertRefused(pay.with(field("1") + field("" + n)));
        assertRefused(pay.with(field("1") + "\n" + field("" + n)));
    }

    @Rule(number = 8, id = "broken-schema", says = "A broken schema fails its own calls, and nothing throws.")
    void brokenSchema() {
        for (String broken : List.of("{'pattern':'['}", "{'$ref':'#/$defs/none'}", "{'$ref':'#/properties/ID'}", "{")) {
            Call call = tool(broken).with(field("'a'"));
            assertRefused(call);
            assertRefused(call); // The first call may have stored something.
        }
        assertRefused(new Call("cut", "{", ""));
        tool("{'multipleOf':2}").with(field("1e999")).verdictOf(check); // Any verdict, but no exception.
        assertUnchanged(pay.with(field("" + n)));
    }

    @Rule(number = 9, id = "any-schema", says = "Each call is judged by its own schema, whatever came before it.")
    void anySchema() {
        // "Aa" and "BB" have the same length and the same hash code. The others differ from "Aa" in a space or in case.
        Call first = new Call("search", tool("{'const':'Aa'}").schema(), field("'Aa'"));
        assertUnchanged(first);
        for (String other : List.of("BB", "A a", "aa")) {
            assertRefused(new Call("search", tool("{'const':'" + other + "'}").schema(), first.arguments()), id);
        }
        for (Call call : List.of(first, any.with(""))) {
            if (call.verdictOf(check) instanceof Valid valid && valid.arguments() instanceof ObjectNode given) {
                given.put("addedByTheTool", n);
                assertReaches(call, call.arguments().isEmpty() ? "{}" : call.arguments());
            }
        }
        Property.forAll(
                random,
                20,
                choices -> choices.list(
                        1, 3, () -> new SampleGenerator(choices, n, choices.oneIn(2), choices.oneIn(3)).object(2)),
                samples -> {
                    ArgumentCheck fresh = checks.create();
                    samples.forEach(sample -> assertRight(fresh, sample, false));
                });
        List<Call> right = IntStream.range(0, 4)
                .mapToObj(i -> tool("{'const':" + i + "}").with(field("" + i)))
                .toList();
        Stress.repeat(right.size(), i -> {
            assertUnchanged(right.get(i));
            assertRefused(right.get(i).with(field("" + n)), id);
        });
    }

    @Rule(number = 10, id = "beyond-doubt", says = "A value with only one meaning is converted.", stretch = true)
    void beyondDoubt() {
        assertReaches(pay.with(field("'" + n + "'")), field("" + n));
        for (Sample value : SampleGenerator.CONVERTIBLE) {
            assertReaches(tool(value.schema()).with(field(value.written())), field(value.meant()));
        }
        Property.forAll(
                random,
                20,
                choices -> new SampleGenerator(choices, n, false, true).object(2),
                sample -> assertRight(checks.create(), sample, true));
    }

    /** Without the stretch, a value that could be converted may also be refused. */
    private void assertRight(ArgumentCheck fresh, Sample sample, boolean mustConvert) {
        Call call = sample.callOf(pay.tool());
        Verdict verdict = call.verdictOf(fresh);
        boolean mayRefuse = !mustConvert && sample.needsConversion();
        if (!sample.wrongFields().isEmpty() || (mayRefuse && verdict instanceof Invalid)) {
            call.assertRefused(verdict, sample.wrongFields());
        } else {
            call.assertReaches(verdict, sample.meant());
        }
    }

    private void assertRefusedOrReaches(Call call, String expected) {
        if (!(call.verdictOf(check) instanceof Invalid)) {
            assertReaches(call, expected);
        }
    }

    private void assertUnchanged(Call call) {
        assertReaches(call, call.arguments());
    }

    private void assertReaches(Call call, String expected) {
        call.assertReaches(call.verdictOf(check), expected);
    }

    private void assertRefused(Call call, String... fields) {
        call.assertRefused(call.verdictOf(check), List.of(fields));
    }

    /** A tool with one required field. Each schema gets its own name. */
    private Call tool(String fieldSchema) {
        String schema = text("{'type':'object','required':['ID'],'properties':{'ID':" + fieldSchema + "}}");
        return Sample.right(schema, "").callOf("tool_" + Integer.toHexString(schema.hashCode()));
    }

    private String field(String value) {
        return text("{'ID':" + value + "}");
    }

    private String text(String template) {
        return json(template).replace("ID", id);
    }
}
