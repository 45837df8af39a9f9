package freyalab.ch02.textreact;

import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.ReactStep;
import freyalab.ch02.textreact.ReplyGenerator.Sample;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import freyalab.textprotocol.ReactParser;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Judges what a parser makes of a reply. The layout of JSON, line ends and the space around an answer are free. */
record CheckedParser(ReactParser parser) {
    void assertRight(Sample sample) {
        String thought = "";
        if (sample.due() instanceof ReactStep.Action action) {
            thought = assertAction(sample.reply(), action.name(), action.arguments())
                    .thought();
        } else if (sample.due() instanceof ReactStep.FinalAnswer answer) {
            thought = assertAnswer(sample.reply(), answer.text()).thought();
        } else {
            assertMalformed(sample.reply());
        }
        if (!sample.thoughts().stream().allMatch(thought::contains)
                || thought.contains("invented")
                || thought.contains("Thought")) {
            fail(
                    "%s: the thought should hold %s, with no label and nothing later, but was %s",
                    show(sample.reply()), sample.thoughts(), show(thought));
        }
    }

    ReactStep.Action assertAction(String reply, String name, String json) {
        ReactStep step = parse(reply);
        if (step instanceof ReactStep.Action action
                && action.name().equals(name)
                && read(action.arguments()).equals(Json.MAPPER.readTree(json))) {
            return action;
        }
        return fail("%s: expected the action %s(%s), but got %s", show(reply), name, cut(json), describe(step));
    }

    ReactStep.FinalAnswer assertAnswer(String reply, String text) {
        ReactStep step = parse(reply);
        if (step instanceof ReactStep.FinalAnswer answer && plain(answer.text()).equals(plain(text))) {
            return answer;
        }
        return fail("%s: expected the answer %s, but got %s", show(reply), show(text), describe(step));
    }

    void assertMalformed(String reply) {
        ReactStep step = parse(reply);
        if (!(step instanceof ReactStep.Malformed malformed)
                || malformed.problem().isBlank()) {
            fail("%s should be Malformed, with a reason, but was %s", show(reply), describe(step));
        }
    }

    /** An action whose arguments are no JSON object is as good as Malformed, because the argument check refuses it. */
    void assertNothingRuns(String reply) {
        if (!(parse(reply) instanceof ReactStep.Action action)
                || action.arguments().isBlank()
                || read(action.arguments()).isObject()) {
            assertMalformed(reply);
        }
    }

    ReactStep parse(String reply) {
        try {
            return parser.parse(reply);
        } catch (RuntimeException | StackOverflowError e) {
            throw new AssertionError(show(reply) + ": parse threw " + e, e);
        }
    }

    private static String describe(ReactStep step) {
        if (step instanceof ReactStep.Action action) {
            return "the action " + action.name() + "(" + cut(action.arguments()) + ")";
        }
        return step instanceof ReactStep.FinalAnswer answer
                ? "the answer " + show(answer.text())
                : String.valueOf(step);
    }

    private static JsonNode read(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static String plain(String text) {
        return text.replace("\r\n", "\n").strip();
    }

    private static String show(String text) {
        return Text.quote(cut(text));
    }

    private static String cut(String text) {
        return Text.shorten(text, 300);
    }
}
