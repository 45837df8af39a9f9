package freyalab.ch02.textreact;

import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.ReactStep;
import freyalab.ch02.sample.AwkwardText;
import freyalab.ch02.textreact.ReplyGenerator.Sample;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import freyalab.textprotocol.ReactParser;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Judges what a parser makes of a reply. The layout of JSON, line ends and the space around an answer are free. */
record CheckedParser(ReactParser parser) {
    private static final Pattern NO_PART_OF_A_THOUGHT = Pattern.compile("Thought|[*:：]|invented");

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
        if (!holdsOnly(thought, sample.thoughts())) {
            fail(
                    "%s: the thought should hold %s, with no label and nothing later, but was %s",
                    show(sample.reply()), show(String.join("\n", sample.thoughts())), show(thought));
        }
    }

    /** What joins the lines is free, and so is text that stood before the first label. */
    private static boolean holdsOnly(String thought, List<String> lines) {
        var rest = new StringBuilder();
        int from = 0;
        for (String line : lines) {
            int start = thought.indexOf(line, from);
            if (start < 0) {
                return false;
            }
            rest.append(thought, from, start);
            from = start + line.length();
        }
        return !NO_PART_OF_A_THOUGHT.matcher(rest + thought.substring(from)).find();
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

    /** An action that the argument check refuses, for bad JSON or a repeated key, is as good as Malformed. */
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
            return Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(json);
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
        return AwkwardText.visible(Text.shorten(text, 300));
    }
}
