package freyalab.ch02.toolarguments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch02.sample.ScriptedChat;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.Tool;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Each call goes through the agent's own runner, to a tool that answers with the arguments it got. */
@Contract
final class ToolArgumentsContract {
    private final Random random;
    private final String note;
    private final ScriptedChat chat;
    private JsonNode received = MissingNode.getInstance();

    ToolArgumentsContract(Version<ArgumentCheck> checks, Random random) {
        this.random = random;
        this.note = "note" + random.nextInt(1000);
        String pay = """
                {"type": "object", "required": ["userId"], "properties": {
                  "userId": {"type": "integer", "minimum": 1},
                  "currency": {"enum": ["CNY", "EUR"]},
                  "%s": {"type": "object", "properties": {"text": {"type": "string"}}}}}""".formatted(note);
        chat = new ScriptedChat("Pay user 101", List.of(echo("pay", pay), echo("list", "{\"type\": \"object\"}")))
                .with(ArgumentCheck.SLOT, checks.create());
    }

    @Rule(number = 1, id = "valid", says = "Arguments that meet the schema reach the tool unchanged.")
    void valid() {
        for (String arguments : List.of(
                "{\"userId\": " + someUser() + "}",
                " {\n\"currency\": \"CNY\", \"userId\": 101, \"" + note + "\": {\"text\": \"工资 }\"}} ")) {
            assertReaches("pay", arguments, arguments);
        }
        assertReaches("list", "{}", "{}");
    }

    @Rule(number = 2, id = "bad-syntax", says = "Broken JSON becomes a failed call that the model can read.")
    void badSyntax() {
        for (String arguments :
                List.of("{userId: 101}", "{'userId': 101}", "{\"userId\": 101,}", "user " + someUser())) {
            assertRefused("pay", arguments, "");
        }
    }

    @Rule(number = 3, id = "no-guessing", says = "Arguments that were cut short are refused, never completed.")
    void noGuessing() {
        assertRefused("pay", "{\"userId\": 10", "");
        String whole = "{\"userId\": " + someUser() + ", \"currency\": \"EUR\"}";
        for (int end = 1; end < whole.length(); end++) {
            assertRefused("pay", whole.substring(0, end), "");
        }
    }

    @Rule(number = 4, id = "not-an-object", says = "Valid JSON that is no object is refused.")
    void notAnObject() {
        for (String arguments : List.of("null", "[101]", "true", "\"{}\"", String.valueOf(someUser()))) {
            assertRefused("pay", arguments, "");
            assertRefused("list", arguments, "");
        }
    }

    @Rule(number = 5, id = "schema", says = "An object that breaks the schema is refused, and the field is named.")
    void schema() {
        assertRefused("pay", "{\"arguments\": \"{\\\"userId\\\": 101}\"}", "userId");
        assertRefused("pay", "{}", "userId");
        assertRefused("pay", "{\"userId\": \"user " + someUser() + "\"}", "userId");
        assertRefused("pay", "{\"userId\": -" + someUser() + "}", "userId");
        assertRefused("pay", "{\"userId\": 101, \"currency\": \"gold\"}", "currency");
        assertRefused("pay", "{\"userId\": 101, \"" + note + "\": {\"text\": 5}}", note);
    }

    @Rule(number = 6, id = "blank", says = "Blank arguments are the empty object.", stretch = true)
    void blank() {
        assertReaches("list", "", "{}");
        assertReaches("list", " \n", "{}");
    }

    @Rule(number = 7, id = "one-meaning", says = "Arguments that can be read in two ways are refused.", stretch = true)
    void oneMeaning() {
        assertRefused("pay", "{\"userId\": 101, \"userId\": " + someUser() + "}", "");
        assertRefused("pay", "{\"userId\": 101}{\"userId\": " + someUser() + "}", "");
    }

    @Rule(
            number = 8,
            id = "beyond-doubt",
            says = "A plain number in quotes is converted and an optional null is dropped, but nothing is guessed.",
            stretch = true)
    void beyondDoubt() {
        int user = someUser();
        assertReaches("pay", "{\"userId\": \"" + user + "\"}", "{\"userId\": " + user + "}");
        assertReaches("pay", "{\"userId\": 101, \"" + note + "\": null}", "{\"userId\": 101}");
        String textOfDigits = "{\"userId\": 101, \"" + note + "\": {\"text\": \"" + user + "\"}}";
        assertReaches("pay", textOfDigits, textOfDigits);
        for (String inDoubt : List.of("\"00" + user + "\"", "\"1e3\"", "\"" + user + ".5\"", "null")) {
            assertRefused("pay", "{\"userId\": " + inDoubt + "}", "userId");
        }
    }

    private void assertReaches(String tool, String arguments, String expected) {
        received = MissingNode.getInstance();
        ToolResult result = call(tool, arguments);
        String got = result.state() == ToolStatus.State.COMPLETED && !received.isMissingNode()
                ? received.toString()
                : "nothing, and the model read " + result.content();
        if (!received.equals(Json.MAPPER.readTree(expected))) {
            fail("%s(%s): the tool got %s", tool, arguments, got);
        }
    }

    private void assertRefused(String tool, String arguments, String field) {
        ToolResult result = call(tool, arguments);
        assertThat(result.state())
                .withFailMessage("%s(%s) reached the tool, as %s", tool, arguments, result.content())
                .isEqualTo(ToolStatus.State.FAILED);
        assertThat(result.content().replaceFirst("Error: ", ""))
                .withFailMessage(
                        "%s(%s): the model reads \"%s\", which does not name %s",
                        tool, arguments, result.content(), field.isEmpty() ? "the problem" : field)
                .isNotBlank()
                .contains(field);
    }

    private ToolResult call(String tool, String arguments) {
        try {
            return chat.call(tool, arguments);
        } catch (RuntimeException e) {
            return fail(
                    "%s(%s) killed the run with %s",
                    tool, arguments, e.getClass().getSimpleName());
        }
    }

    private Tool echo(String name, String schema) {
        return Tool.of(new ToolSpec(name, "", schema), (arguments, context) -> {
            received = arguments;
            return arguments.toString();
        });
    }

    private int someUser() {
        return 102 + random.nextInt(900);
    }
}
