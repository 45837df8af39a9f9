package freyalab.ch02.textreact;

import static java.util.stream.Collectors.joining;

import freyalab.agent.ReactStep;
import freyalab.ch02.sample.AwkwardText;
import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;

/** Builds a reply from its parts, so the right step is known without parsing. */
final class ReplyGenerator {
    /** @param thoughts the lines that the step's thought must hold */
    record Sample(String reply, ReactStep due, List<String> thoughts) {
        @Override
        public String toString() {
            return Text.quote(reply);
        }
    }

    static final List<String> LABEL_FORMS = List.of("%s: ", "%s:", "%s：", "**%s:** ", "**%s**: ", "**%s：**", "**%s**：");

    private static final List<String> NESTINGS =
            List.of("[1, STRING]", "{STRING: STRING}", "[[1, [2]], {\"a\": [{\"b=\": STRING}], \"c\": null}]");

    /** No line of these starts with a label. */
    static final List<String> PROSE = List.of(
            "I need it.",
            "**Plan** first",
            "My second Thought: wait.",
            "```sql",
            "```",
            "{\"answer\": true}",
            "\"Quoted\"",
            "<think>Hm</think>",
            "# A  title",
            "> - `10\u00A0kg`\u200D &amp; more",
            "工资：**12000** 😀",
            "No Final Answer: yet, and no Observation: either.",
            "I could write Action: wait() here.",
            "Actions: two (or three",
            "Action items are \"open",
            "It's $1 :) \\");

    private final Choices choices;
    private final int number;
    private final boolean singleQuotes;
    private final String newline;

    ReplyGenerator(Choices choices, int number, boolean singleQuotes) {
        this.choices = choices;
        this.number = number;
        this.singleQuotes = singleQuotes;
        newline = choices.oneOf(List.of("\n", "\n", "\r\n", "\n\n"));
    }

    Sample reply() {
        var thoughts = new ArrayList<String>();
        String start = choices.oneOf(List.of("", "", newline, "Sure." + newline))
                + String.join("", choices.list(0, 2, () -> thought(thoughts)));
        var malformed = new ReactStep.Malformed("");
        return switch (choices.between(0, 9)) {
            case 0, 1, 2, 3, 4 -> {
                Call call = call();
                String after = choices.oneOf(List.of("", "", " (invented)", " Observation: invented")) + invented();
                var action = new ReactStep.Action("", call.name(), call.json());
                yield new Sample(start + label("Action") + call.text() + after, action, thoughts);
            }
            case 5, 6 -> {
                String text = (choices.oneIn(3) ? "**Yes** " : "") + prose() + invented();
                yield new Sample(start + label("Final Answer") + text, new ReactStep.FinalAnswer("", text), thoughts);
            }
            case 7 -> {
                String text = start + prose();
                yield new Sample(text, thoughts.isEmpty() ? new ReactStep.FinalAnswer("", text) : malformed, List.of());
            }
            case 8 -> new Sample(start + label("Observation") + number + invented(), malformed, List.of());
            default -> {
                String whole = call().text();
                String cut = choices.oneIn(2)
                        ? "look_up" + invented()
                        : whole.substring(0, whole.length() - choices.between(1, whole.length()));
                yield new Sample(start + label("Action") + cut, malformed, List.of());
            }
        };
    }

    /** A reply that is one action and nothing else. */
    Sample action() {
        Call call = call();
        return new Sample("Action: " + call.text(), new ReactStep.Action("", call.name(), call.json()), List.of());
    }

    private String thought(List<String> lines) {
        List<String> own = choices.list(1, 2, () -> choices.oneOf(PROSE));
        lines.addAll(own);
        return label("Thought") + String.join(newline, own) + newline;
    }

    private String prose() {
        String more = (newline + "  and so on").repeat(choices.oneIn(12) ? choices.between(0, 6_000) : 0);
        return String.join(newline, choices.list(1, 3, () -> choices.oneOf(PROSE))) + more;
    }

    /** What a model writes when nothing stops it. */
    private String invented() {
        List<String> labels = List.of("Observation", "Thought", "Action", "Final Answer");
        return String.join("", choices.list(0, 3, () -> newline + label(choices.oneOf(labels)) + "invented(id=1)"));
    }

    private String label(String name) {
        return choices.oneOf(LABEL_FORMS).formatted(name);
    }

    private record Call(String name, String text, String json) {}

    private record Value(String written, String json) {}

    private Call call() {
        String name = choices.oneOf(List.of("get_", "Get", "files.read_", "web-search-", "3d_")) + number;
        boolean pairs = singleQuotes || choices.oneIn(2);
        List<Value> values = choices.list(0, 4, this::value);
        var written = new ArrayList<String>();
        var members = new ArrayList<String>();
        for (Value value : values) {
            String key = List.of("text", "user_id", "page2", "Text").get(members.size());
            members.add('"' + key + "\": " + value.json());
            written.add(key + "=" + value.written());
        }
        String json = members.stream().collect(joining(", ", "{", "}"));
        String gap = choices.oneOf(List.of("", " ", newline + "  "));
        String arguments =
                pairs ? String.join("," + gap, written) : "{" + gap + String.join("," + gap, members) + gap + "}";
        String padding = choices.oneIn(4) ? gap : "";
        return new Call(name, name + "(" + padding + arguments + padding + ")", json);
    }

    private Value value() {
        if (choices.oneIn(3)) {
            String json = choices.oneOf(List.of(
                    "" + number,
                    "-2.5",
                    "0.123456789012345",
                    "2.5e-3",
                    "true",
                    "false",
                    "null",
                    "9007199254740993",
                    "12345678901234567890123",
                    "\"101\"",
                    "[]",
                    "\"\\u5de5\\/\"",
                    "{\"a\": {}}"));
            return new Value(json, json);
        }
        String text = String.join("", choices.list(0, 4, () -> choices.oneOf(AwkwardText.PARTS)));
        String json = Json.MAPPER.writeValueAsString(text);
        if (choices.oneIn(3)) {
            String nested = choices.oneOf(NESTINGS).replace("STRING", json);
            return new Value(nested, nested);
        }
        if (!singleQuotes || choices.oneIn(4)) {
            return new Value(json, json);
        }
        String escaped =
                json.substring(1, json.length() - 1).replace("\\\"", "\"").replace("'", "\\'");
        return new Value("'" + escaped + "'", json);
    }
}
