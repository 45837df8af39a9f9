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
                    Return Valid only for a JSON object that meets tool.schema(), and change nothing in it.
                    For anything else return Invalid, with words that let the model mend its call: name the field.
                    Never throw. Json.MAPPER parses, and com.networknt.schema lists what breaks a schema:
                    SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(text).validate(node)
                    Stretch: take blank arguments as {}, and refuse a repeated key or a second object.
                    """)
            .naive(NaiveArgumentCheck.class)
            .fails("bad-syntax", "killed the run")
            .fails("no-guessing", "killed the run")
            .fails("not-an-object", "reached the tool")
            .fails("schema", "reached the tool")
            .fails("blank", "the tool got")
            .fails("one-meaning", "reached the tool")
            .nearMiss(
                    NearMisses.SyntaxOnly.class,
                    "It catches syntax errors only. null is valid JSON, and crashes the code after the parse.",
                    "not-an-object",
                    "schema",
                    "one-meaning")
            .nearMiss(
                    NearMisses.AnyObject.class,
                    "It accepts objects that break the schema, so a missing or wrong field reaches the tool.",
                    "schema")
            .nearMiss(
                    NearMisses.ClosesTheBrace.class,
                    "It repairs cut JSON by guessing: a call for user 101 pays user 10.",
                    "no-guessing")
            .fills((parts, version) -> parts.withArgumentCheck(version.create()))
            .caughtBy(Invariant.VALID_CALLS)
            .reference(SchemaArgumentCheck.class);

    private ToolArgumentsLab() {}
}
