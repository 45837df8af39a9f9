package freyalab.ch02.toolarguments;

import static freyalab.kit.text.Text.quote;
import static freyalab.kit.text.Text.shorten;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch02.sample.AwkwardText;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.ArgumentCheck.Invalid;
import freyalab.tool.ArgumentCheck.Valid;
import freyalab.tool.ArgumentCheck.Verdict;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** A call as the model wrote it, and the ways to judge a verdict on it. */
record Call(String tool, String schema, String arguments) {
    private static final ObjectReader EXACT =
            Json.MAPPER.reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    Call with(String otherArguments) {
        return new Call(tool, schema, otherArguments);
    }

    Verdict verdictOf(ArgumentCheck check) {
        try {
            return check.check(new ToolSpec(tool, "", schema), arguments);
        } catch (RuntimeException | StackOverflowError e) {
            throw new AssertionError(
                    this + " killed the run with " + e.getClass().getSimpleName(), e);
        }
    }

    void assertReaches(Verdict verdict, String expected) {
        if (!(verdict instanceof Valid valid && sameJson(EXACT.readTree(expected), valid.arguments()))) {
            String got = verdict instanceof Invalid invalid
                    ? "nothing, and the model read " + quote(shorten(invalid.problem(), 200))
                    : describe(verdict);
            fail(AwkwardText.visible(
                    this + " should arrive as " + shorten(expected, 200) + ", but the tool got " + got + schemaLine()));
        }
    }

    void assertRefused(Verdict verdict, List<String> fields) {
        if (!(verdict instanceof Invalid invalid)) {
            throw new AssertionError(this + " reached the tool, as " + describe(verdict) + schemaLine());
        }
        String problem = invalid.problem();
        List<String> unnamed = fields.stream()
                .filter(field -> !problem.contains(field))
                .limit(5)
                .toList();
        if (problem.isBlank() || !unnamed.isEmpty()) {
            fail(
                    "%s: the model reads %s, which should name %s%s",
                    this, quote(shorten(problem, 300)), unnamed.isEmpty() ? "the problem" : unnamed, schemaLine());
        }
    }

    /** Numbers are compared by value, so any type of node may hold them. */
    private static boolean sameJson(JsonNode expected, JsonNode got) {
        return got != null && expected.equals(Call::compare, got);
    }

    private static int compare(JsonNode a, JsonNode b) {
        if (a.isNumber() && b.isNumber()) {
            return a.decimalValue().compareTo(b.decimalValue());
        }
        return a.equals(b) ? 0 : 1;
    }

    private static String describe(Verdict verdict) {
        return shorten(String.valueOf(verdict instanceof Valid valid ? valid.arguments() : verdict), 200);
    }

    private String schemaLine() {
        return "\nIts schema: " + shorten(schema, 500);
    }

    @Override
    public String toString() {
        return tool + "(" + shorten(arguments, 300) + ")";
    }
}
