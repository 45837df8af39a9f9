package freyalab.ch02.textreact;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.ReactStep;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.support.Json;
import freyalab.textprotocol.ReactParser;
import java.util.List;
import java.util.Random;
import tools.jackson.core.JacksonException;

@Contract
record TextReactContract(Version<ReactParser> parsers, Random random) {
    @Rule(number = 1, id = "well-formed", says = "An action and a final answer in good form are understood.")
    void wellFormed() {
        int user = number();
        assertSalary("Thought: I need it.\nAction: get_salary({\"userId\": " + user + "})", user);
        assertSalary("Action: get_salary(userId=" + user + ")", user);
        assertAction("Action: list_dir()", "list_dir", "{}");
        assertAnswer(
                "Thought: I know.\nFinal Answer: It is " + user + ".\nThat is all.",
                "It is " + user + ".\nThat is all.");
        assertAnswer("Hello, user " + user + ".", "Hello, user " + user + ".");
    }

    @Rule(number = 2, id = "stop-sequence", says = "Generation stops after the action, and an answer is not cut.")
    void stopSequence() {
        String action = "Thought: I need it.\nAction: get_salary(userId=" + number() + ")";
        String written = generate(action + "\nObservation: 8000\nFinal Answer: It is 8000.");
        assertThat(written)
                .withFailMessage("the stop sequences cut the action itself, to %s", quote(written))
                .startsWith(action);
        assertThat(written)
                .withFailMessage(
                        "after its action the model went on to write %s, at your expense",
                        quote(written.substring(action.length())))
                .doesNotContain("8000");
        String answer = "Thought: I know.\nFinal Answer: Two things.\n\nOne (a).\nTwo.";
        assertThat(generate(answer))
                .withFailMessage("the stop sequences cut an answer to %s", quote(generate(answer)))
                .isEqualTo(answer);
    }

    @Rule(number = 3, id = "invented-observation", says = "What follows an action is ignored, should it arrive.")
    void inventedObservation() {
        int user = number();
        String action = "Action: get_salary(userId=" + user + ")";
        assertSalary(action + "\nObservation: 8000\nFinal Answer: It is 8000.", user);
        assertSalary(action + "\nFinal Answer: It is 8000.", user);
    }

    @Rule(number = 4, id = "first-decides", says = "The first label at the start of a line decides.")
    void firstDecides() {
        int user = number();
        String action = "Action: get_salary(userId=" + user + ")";
        assertSalary("Thought: No Final Answer: yet.\n" + action, user);
        assertSalary(action + "\nObservation: 99000\nAction: send_alert_email(userId=" + user + ")", user);
        String advice = "Write this:\n" + action;
        assertAnswer("Final Answer: " + advice, advice);
    }

    @Rule(number = 5, id = "parenthesis", says = "A ')' inside a string does not end the arguments.")
    void parenthesis() {
        for (String text : List.of("smile :)", "(" + number() + ") ((", "a \\\") b", "C:\\\\", "it's (so)")) {
            String json = "{\"text\": \"" + text + "\"}";
            assertAction("Action: say(" + json + ")\nObservation: (done)", "say", json);
        }
    }

    @Rule(number = 6, id = "format-error", says = "A reply that breaks the format is sent back with the reason.")
    void formatError() {
        for (String reply : List.of(
                "Action: get_salary",
                "Action: get_salary(userId=" + number(),
                "Thought: I should look it up.",
                "Thought: I looked.\nObservation: 8000\nFinal Answer: It is 8000.")) {
            ReactStep step = parse(reply);
            if (!(step instanceof ReactStep.Malformed malformed)
                    || malformed.problem().isBlank()) {
                fail("%s should be Malformed, with a reason, but was %s", quote(reply), describe(step));
            }
        }
    }

    @Rule(number = 7, id = "dressed-labels", says = "A label may be bold, or end in a full-width colon.")
    void dressedLabels() {
        for (String dress : List.of("**%s:** ", "**%s**: ", "%s：", "**%s：** ")) {
            String json = "{\"text\": \"**注意：**" + number() + "\"}";
            assertAction(dress.formatted("Action") + "say(" + json + ")", "say", json);
            assertAnswer(dress.formatted("Final Answer") + "工资：**12000**", "工资：**12000**");
        }
    }

    @Rule(number = 8, id = "named-strings", says = "In name=value form, a string may hold anything.", stretch = true)
    void namedStrings() {
        int user = number();
        assertAction("Action: open(url=\"/pay?user=" + user + "\")", "open", "{\"url\": \"/pay?user=" + user + "\"}");
        assertAction(
                "Action: say(text='a, \"b\" :)', loud=true)", "say", "{\"text\": \"a, \\\"b\\\" :)\", \"loud\": true}");
    }

    /** What a server that honours stop sequences would send. */
    private String generate(String wholeReply) {
        return wholeReply.substring(
                0,
                parsers.create().stopSequences().stream()
                        .mapToInt(wholeReply::indexOf)
                        .filter(index -> index >= 0)
                        .min()
                        .orElse(wholeReply.length()));
    }

    private void assertSalary(String reply, int user) {
        assertAction(reply, "get_salary", "{\"userId\": " + user + "}");
    }

    private void assertAction(String reply, String name, String json) {
        ReactStep step = parse(reply);
        if (!(step instanceof ReactStep.Action action
                && action.name().equals(name)
                && sameJson(action.arguments(), json))) {
            fail("%s: expected the action %s(%s), but got %s", quote(reply), name, json, describe(step));
        }
    }

    private void assertAnswer(String reply, String text) {
        ReactStep step = parse(reply);
        if (!(step instanceof ReactStep.FinalAnswer answer
                && answer.text().strip().equals(text))) {
            fail("%s: expected the answer %s, but got %s", quote(reply), quote(text), describe(step));
        }
    }

    private ReactStep parse(String reply) {
        ReactParser parser = parsers.create();
        try {
            return parser.parse(reply);
        } catch (RuntimeException e) {
            return fail("%s: parse threw %s", quote(reply), e);
        }
    }

    private static String describe(ReactStep step) {
        if (step instanceof ReactStep.Action action) {
            return "the action " + action.name() + "(" + action.arguments() + ")";
        }
        return step instanceof ReactStep.FinalAnswer answer
                ? "the answer " + quote(answer.text())
                : String.valueOf(step);
    }

    private static boolean sameJson(String got, String expected) {
        try {
            return Json.MAPPER.readTree(got).equals(Json.MAPPER.readTree(expected));
        } catch (JacksonException e) {
            return false;
        }
    }

    private int number() {
        return 100 + random.nextInt(900);
    }
}
