package freyalab.ch02.toolarguments;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.SchemaArgumentCheck;

public final class ToolArgumentsLab {
    public static final Lab<ArgumentCheck> LAB = Lab.define("ch02/tool-arguments", 2, ArgumentCheck.class)
            .title("One bad call kills the run")
            .takes(20, "JSON, and what a JSON Schema is")
            .task("""
                    Return Valid only with a JSON object that meets tool.schema(). If it already does, change nothing.
                    For anything else return Invalid, with words that let the model mend its call: name the field.
                    Never throw. Json.MAPPER parses, and com.networknt.schema lists what breaks a schema:
                    SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(text).validate(node)
                    Stretch: take blank arguments as {}, and refuse a repeated key or a second object.
                    Convert "101" where the schema wants a number, and drop null for an optional field.
                    Never guess: refuse "007", "1e3", and null for a required field.
                    """)
            .naive(NaiveArgumentCheck.class)
            .fails("bad-syntax", "killed the run")
            .fails("no-guessing", "killed the run")
            .fails("not-an-object", "reached the tool")
            .fails("schema", "reached the tool")
            .fails("blank", "the tool got")
            .fails("one-meaning", "reached the tool")
            .fails("beyond-doubt", "the tool got")
            .nearMiss(
                    NearMisses.SyntaxOnly.class,
                    "It catches syntax errors only. null is valid JSON, and crashes the code after the parse.",
                    "not-an-object",
                    "schema",
                    "one-meaning",
                    "beyond-doubt")
            .nearMiss(
                    NearMisses.AnyObject.class,
                    "It accepts objects that break the schema, so a missing or wrong field reaches the tool.",
                    "schema",
                    "beyond-doubt")
            .nearMiss(
                    NearMisses.ClosesTheBrace.class,
                    "It repairs cut JSON by guessing: a call for user 101 pays user 10.",
                    "no-guessing")
            .nearMiss(
                    NearMisses.ConvertsAnyDigits.class,
                    "It makes a number of any string of digits, so the code \"007\" becomes user 7.",
                    "beyond-doubt")
            .fills((parts, version) -> parts.withArgumentCheck(version.create()))
            .caughtBy(Invariant.TURNS_END)
            .reference(SchemaArgumentCheck.class);

    private ToolArgumentsLab() {}
}
