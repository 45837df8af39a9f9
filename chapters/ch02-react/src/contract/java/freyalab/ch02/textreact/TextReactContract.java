package freyalab.ch02.textreact;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.agent.ReactStep;
import freyalab.ch02.sample.AwkwardText;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Stress;
import freyalab.support.Json;
import freyalab.textprotocol.ReactParser;
import java.util.Collections;
import java.util.List;
import java.util.Random;

@Contract
final class TextReactContract {
    private final Random random;
    private final CheckedParser parser;
    private final int user;
    private final String tool;
    private final String action;

    TextReactContract(Version<ReactParser> parsers, Random random) {
        this.random = random;
        parser = new CheckedParser(parsers.create());
        user = 100 + random.nextInt(700);
        tool = "get_salary_" + random.nextInt(100);
        action = "Action: " + tool + "(userId=" + user + ")";
    }

    @Rule(number = 1, id = "well-formed", says = "An action and a final answer in good form are understood.")
    void wellFormed() {
        assertSalary("Thought: I need it.\nAction: " + tool + "({\"userId\": " + user + "})");
        assertSalary(action);
        parser.assertAction("Action: " + tool + "()", tool, "{}");
        String answer = "It is " + user + ".\nThat is all.";
        parser.assertAnswer("Thought: I know.\nFinal Answer: " + answer, answer);
        parser.assertAnswer("Hello, user " + user + ".", "Hello, user " + user + ".");
    }

    @Rule(number = 2, id = "stop-sequence", says = "Generation stops after the action, and nothing else is cut.")
    void stopSequence() {
        for (String end : List.of("\nObservation: ", "\r\nObservation: ", "\n\nObservation: ", "\nObservation:\n")) {
            String written = generate(action + end + "8000\nFinal Answer: It is 8000.");
            assertThat(written)
                    .withFailMessage("the stop sequences cut the action itself, to %s", quote(written))
                    .startsWith(action);
            assertThat(written)
                    .withFailMessage(
                            "after its action the model went on to write %s, at your expense",
                            quote(written.substring(action.length())))
                    .doesNotContain("8000");
        }
        for (String whole : List.of(
                "Thought: I know.\nFinal Answer: Two things.\n\nOne (a).\nObservations differ.",
                "Final Answer: Look.\nObservation is a skill.\n**Observations** differ.",
                "Sure.\nThought: I have no Observation: yet.\n" + action,
                "Action: say({\n\"text\": \"Observation: rain\"\n})")) {
            assertThat(generate(whole))
                    .withFailMessage("the stop sequences cut %s to %s", quote(whole), quote(generate(whole)))
                    .isEqualTo(whole);
        }
    }

    @Rule(number = 3, id = "invented-observation", says = "What follows an action is ignored, should it arrive.")
    void inventedObservation() {
        assertSalary(action + "\nObservation: 8000\nFinal Answer: It is 8000.");
        assertSalary(action + "\nFinal Answer: It is 8000.");
    }

    @Rule(number = 4, id = "first-decides", says = "The first label at the start of a line decides.")
    void firstDecides() {
        assertSalary("Thought: No Final Answer: yet.\n" + action);
        assertSalary(action + "\nObservation: 99000\nAction: send_alert_email(userId=" + user + ")");
        String advice = "Write this:\n" + action;
        parser.assertAnswer("Final Answer: " + advice, advice);
        parser.assertAnswer("You could write " + action, "You could write " + action);
    }

    @Rule(number = 5, id = "parenthesis", says = "A string may hold anything, even a ')', and may be long.")
    void parenthesis() {
        assertSays("smile :)");
        AwkwardText.PARTS.forEach(part -> assertSays(user + part));
        assertSays("a \") b");
        assertSays("line (a)\n".repeat(7_500));
    }

    @Rule(number = 6, id = "format-error", says = "A reply that breaks the format is sent back with the reason.")
    void formatError() {
        for (String reply : List.of(
                "Action: " + tool,
                "Action: " + tool + "\nFinal Answer: It is 8000.",
                "Action: " + tool + "\n" + action,
                "Action: (userId=" + user + ")",
                "Thought: I should look it up.",
                "Thought:",
                "Observation: 8000\n" + action,
                "Thought: I looked.\nObservation: 8000\nFinal Answer: It is 8000.")) {
            parser.assertMalformed(reply);
        }
        for (String whole : List.of(action, "Action: " + tool + "({\"text\": \"a) \\\"b\\\\\"})")) {
            for (int end = "Action:".length(); end < whole.length(); end++) {
                parser.assertMalformed(whole.substring(0, end));
            }
        }
        for (String unreadable : List.of(
                user + ")",
                "{\"userId\": 1)",
                "userId=1\nObservation: 8000 (a month)",
                "userId=1, 7)",
                "7, userId=1)",
                "{\"userId\": 1}, 7)",
                "{\"userId\": 1} {\"userId\": 2})",
                "userId=1, page=2, userId=3)",
                "{\"userId\": 1, \"userId\": 2})",
                "user={\"id\": 1, \"id\": 2})")) {
            parser.assertNothingRuns("Action: " + tool + "(" + unreadable);
        }
        List.of("", " \n", "**", "Final Answer:", "Action: f(=)", "Action: f(a=)")
                .forEach(parser::parse); // No throw.
    }

    @Rule(number = 7, id = "dressed-labels", says = "A label may be bold, or end in a full-width colon.")
    void dressedLabels() {
        for (String form : ReplyGenerator.LABEL_FORMS) {
            String json = "{\"text\": \"**注意：**" + user + "\"}";
            parser.assertAction(form.formatted("Action") + tool + "(" + json + ")", tool, json);
            parser.assertAnswer(form.formatted("Final Answer") + "工资：**12000**", "工资：**12000**");
            parser.assertAnswer(form.formatted("Final Answer") + "**12000** 元", "**12000** 元");
            parser.assertAnswer(form.formatted("Thought") + "\n" + form.formatted("Final Answer") + "\n好", "好");
            parser.assertMalformed(form.formatted("Thought") + "我得先查一下。");
            parser.assertMalformed(form.formatted("Observation") + "8000");
        }
    }

    @Rule(
            number = 8,
            id = "any-reply",
            says = "Any mixture of thoughts, labels, arguments and inventions is read right.")
    void anyReply() {
        Property.forAll(random, 250, choices -> new ReplyGenerator(choices, user, false).reply(), parser::assertRight);
        // Code that tidies a reply looks at its two ends, so each line takes both places.
        for (String line : ReplyGenerator.PROSE) {
            String text = line + "\nA list:  \n\n\n\t1. one\n" + line;
            parser.assertAnswer(text, text);
            parser.assertAnswer("Final Answer: " + text, text);
        }
        List<String> lines = Collections.nCopies(5_000, "Let me think.");
        String ids = "[" + "1, ".repeat(5_000) + user + "]";
        parser.assertRight(new ReplyGenerator.Sample(
                "Thought: " + String.join("\n", lines) + "\nAction: " + tool + "(ids=" + ids + ")",
                new ReactStep.Action("", tool, "{\"ids\": " + ids + "}"),
                lines));
        Stress.repeat(
                4,
                i -> parser.assertAction(
                        "Thought: " + "Hm. ".repeat(i) + "\nAction: " + tool + i + "(page=" + i + ")",
                        tool + i,
                        "{\"page\": " + i + "}"));
    }

    @Rule(
            number = 9,
            id = "named-strings",
            says = "In name=value form, a string may have single quotes.",
            stretch = true)
    void namedStrings() {
        parser.assertAction(
                "Action: say(text='a, \"b\" :)', loud=true)", "say", "{\"text\": \"a, \\\"b\\\" :)\", \"loud\": true}");
        Property.forAll(random, 60, choices -> new ReplyGenerator(choices, user, true).action(), parser::assertRight);
    }

    /** What a server that honours stop sequences would send. */
    private String generate(String wholeReply) {
        return wholeReply.substring(
                0,
                parser.parser().stopSequences().stream()
                        .mapToInt(wholeReply::indexOf)
                        .filter(index -> index >= 0)
                        .min()
                        .orElse(wholeReply.length()));
    }

    private void assertSalary(String reply) {
        parser.assertAction(reply, tool, "{\"userId\": " + user + "}");
    }

    private void assertSays(String text) {
        String string = Json.MAPPER.writeValueAsString(text);
        String value = "[" + string + "]";
        String json = "{\"text\": " + string + ", \"more\": " + value + "}";
        parser.assertAction("Action: " + tool + "(" + json + ")\nObservation: (done)", tool, json);
        parser.assertAction(
                "Action: " + tool + "(text=" + string + ", more=" + value + ")\nObservation: (done)", tool, json);
    }
}
