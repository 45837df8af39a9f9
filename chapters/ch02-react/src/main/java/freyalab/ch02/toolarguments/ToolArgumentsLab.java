package freyalab.ch02.toolarguments;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.SchemaArgumentCheck;

public final class ToolArgumentsLab {
    public static final Lab<ArgumentCheck> LAB = Lab.define("ch02/tool-arguments", 2, ArgumentCheck.class)
            .title("One bad call kills the run")
            .symptoms("""
                    The whole run crashes with "Unexpected character" when the model writes bad JSON in a tool call.
                    A tool gets a missing field or a value of the wrong type, and throws NullPointerException.
                    """)
            .keywords("""
                    function calling, invalid, malformed, parse error, JsonParseException, parameters,
                    schema validation
                    """)
            .takes(25, "JSON, and what a JSON Schema is")
            .task("""
                    Return Valid only with a JSON object that meets tool.schema(). If it already does, change nothing.
                    Blank arguments mean {}. For anything else return Invalid, with the path of each wrong field.
                    Never guess: refuse cut JSON, text around it, a repeated key, and "007" or "1e3" for a number.
                    Never throw: a broken schema gives Invalid too, even one that causes a StackOverflowError.
                    One check serves all tools and threads. Json.MAPPER parses, and com.networknt.schema validates:
                    SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(text).validate(node)
                    Stretch: at any depth, convert a string such as "101", "2.5", "true" or "[1]" to the type that the
                    schema wants, and drop a null that the schema refuses for one of its optional fields.
                    """)
            .naive(NaiveArgumentCheck.class)
            .fails("bad-syntax", "killed the run")
            .fails("no-guessing", "killed the run")
            .fails("not-an-object", "reached the tool")
            .fails("schema", "reached the tool")
            .fails("blank", "the tool got")
            .fails("one-meaning", "reached the tool")
            .fails("broken-schema", "reached the tool")
            .fails("any-schema", "reached the tool")
            .fails("beyond-doubt", "the tool got")
            .nearMiss(
                    NearMisses.SyntaxOnly.class,
                    "It catches syntax errors only. null is valid JSON, and crashes the code after the parse.",
                    "valid",
                    "no-guessing",
                    "not-an-object",
                    "schema",
                    "blank",
                    "one-meaning",
                    "broken-schema",
                    "any-schema",
                    "beyond-doubt")
            .nearMiss(
                    NearMisses.AnyObject.class,
                    "It accepts objects that break the schema, so a missing or wrong field reaches the tool.",
                    "no-guessing",
                    "schema",
                    "blank",
                    "broken-schema",
                    "any-schema",
                    "beyond-doubt")
            .nearMiss(
                    NearMisses.ClosesTheBrace.class,
                    "It repairs cut JSON by guessing: a call for user 101 pays user 10.",
                    "no-guessing")
            .nearMiss(
                    NearMisses.ConvertsAnyDigits.class,
                    "It makes a number of any string of digits, so the code \"007\" becomes user 7.",
                    "no-guessing")
            .nearMiss(
                    NearMisses.CachesByName.class,
                    "It keeps a schema under the tool's name, so a second tool of that name is judged by the first.",
                    "any-schema")
            .nearMiss(
                    NearMisses.StripsCodeFences.class,
                    "It removes Markdown fences before it parses, even from the text of an argument.",
                    "valid",
                    "bad-syntax")
            .nearMiss(
                    NearMisses.ListsTheFirstErrors.class,
                    "It lists only the first 25 errors, so the model never hears of the other wrong fields.",
                    "schema")
            .nearMiss(
                    NearMisses.CleansTheText.class,
                    "It removes invisible characters, even inside a string, where they join the parts of an emoji.",
                    "valid")
            .alternative(SchemaWalkingCheck.class)
            .fills((parts, version) -> parts.withArgumentCheck(version.create()))
            .caughtBy(Invariant.TURNS_END)
            .reference(SchemaArgumentCheck.class);

    private ToolArgumentsLab() {}
}
