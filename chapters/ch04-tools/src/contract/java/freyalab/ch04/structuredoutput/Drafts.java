package freyalab.ch04.structuredoutput;

import freyalab.kit.contract.Choices;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generates replies as models write them. */
record Drafts(Choices choices) {
    static final List<String> BEFORE = List.of(
            "",
            "```json\n",
            "Sure! Here it is: ",
            "好的，结果如下：\n\n```\n",
            "The \"total\" is 12 :-}\r\n```JSON\r\n",
            "\n ");
    static final List<String> AFTER = List.of("", "\n```", "\r\n```\r\n", "```", " \n");
    static final List<String> STRINGS = List.of(
            "\"a\"",
            "\"\"",
            "\"} or ]\"",
            "\"see [1] and {}\"",
            "\"```json\\n{}\\n```\"",
            "\"潮汐 🌊\"",
            "\"\\\"{\\\\\"",
            "\" a,  ] \"");
    static final List<String> LONG_NUMBERS =
            List.of("0.12345678901234567890123", "90071992547409.93", "12345678901234567890123", "1e400");
    private static final List<String> SCALARS = List.of("1", "-2.5", "true", "null");
    private static final List<String> KEYS = List.of("a", "total", "名字", "A");

    Dialogue dialogue() {
        return new Dialogue(choices.list(1, 4, this::draft));
    }

    private Draft draft() {
        return switch (choices.between(0, 7)) {
            case 0 -> Draft.good(value(2));
            case 1, 2 -> wrapped(Draft.good(container(2)));
            case 3, 4 -> wrapped(Draft.misfit(choices.list(1, 4, () -> "problem " + choices.between(1000, 9999))));
            case 5 -> cut(choices.oneOf(BEFORE) + container(2));
            default -> Draft.unclear(unclear());
        };
    }

    private Draft wrapped(Draft draft) {
        return draft.between(choices.oneOf(BEFORE), choices.oneOf(AFTER));
    }

    private Draft cut(String text) {
        return Draft.cut(text.substring(0, text.length() - choices.between(0, Math.min(3, text.length()))));
    }

    private String unclear() {
        String json = container(1);
        String before = choices.oneOf(BEFORE);
        return switch (choices.between(0, 6)) {
            case 0 -> before + json + choices.oneOf(AFTER) + " No, that is wrong.";
            case 1 -> before + json + choices.oneOf(List.of("\n", "", ", ")) + container(1) + choices.oneOf(AFTER);
            case 2 -> "The form is " + json + ". My answer:\n```json\n" + container(1) + "\n```";
            case 3 -> before + "[{\"a\": " + json + ", \"b\": 1, \"a\": " + value(0) + "}]" + choices.oneOf(AFTER);
            case 4 -> before + json.substring(0, json.length() - 1);
            case 5 -> before + choices.oneOf(List.of("{'a': 1}", "{\"a\": 1,}", "{a: [1]}", "[1, NaN]"));
            default -> choices.oneOf(List.of("I cannot do that.", "", " \n", "```", "12 apples"));
        };
    }

    private String value(int depth) {
        return depth > 0 && choices.oneIn(2)
                ? container(depth - 1)
                : choices.oneOf(choices.oneOf(List.of(SCALARS, STRINGS, STRINGS, LONG_NUMBERS)));
    }

    private String container(int depth) {
        List<String> values = choices.list(0, KEYS.size(), () -> value(depth));
        if (choices.oneIn(3)) {
            return "[" + String.join(", ", values) + "]";
        }
        return IntStream.range(0, values.size())
                .mapToObj(i -> "\"" + KEYS.get(i) + "\": " + values.get(i))
                .collect(Collectors.joining(choices.oneOf(List.of(", ", ",\n  ")), "{", "}"));
    }
}
