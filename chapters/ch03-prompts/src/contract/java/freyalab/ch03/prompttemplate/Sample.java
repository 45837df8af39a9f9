package freyalab.ch03.prompttemplate;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A template that is built from pieces, so its right result is known without a parser.
 *
 * @param calls the values for each call of {@code render}; all have the same names
 */
record Sample(List<Piece> pieces, List<Map<String, String>> calls) {
    sealed interface Piece {}

    /** It holds no placeholder, and cannot form one with its neighbours. */
    record Plain(String text) implements Piece {}

    record Placeholder(String name) implements Piece {}

    record Escaped(String name) implements Piece {}

    record Unknown(String name, long line) {}

    private static final List<String> NAMES = List.of("text", "name", "user_2", "_id", "Text", "x", "text2", "secret");
    private static final List<String> MISTYPED = List.of("text_content", "NAME", "usr", "_tmp", "maxTokens", "txt_v0x");
    private static final List<String> WORDS =
            List.of("Hello!", " ", ", ", "潮汐", "🌊", "\n", "\n\n", "\r\n", "\r", "\u2028", "\t", "%s");
    private static final List<String> SIGNS = List.of("$5", "$0", "$", "${", "$$", "\\n", "C:\\tmp", "\\\\$1", "\\}");
    static final List<String> BRACES = List.of(
            "{\"a\": 1}",
            "{\"a\":{\"b\":[]}}",
            "{}",
            "{0}",
            "{2nd}",
            "{ text }",
            "{text }",
            "{a-b}",
            "{a.b}",
            "{text:1}",
            "{名字}",
            "{café}",
            "{text\n}",
            "\\{ ",
            "\\{1}",
            "{text,",
            "{",
            "}");

    /** Text and placeholders in turn, starting with text. */
    static Sample of(Map<String, String> values, String... textsAndNames) {
        var pieces = new ArrayList<Piece>();
        for (int i = 0; i < textsAndNames.length; i++) {
            pieces.add(i % 2 == 0 ? new Plain(textsAndNames[i]) : new Placeholder(textsAndNames[i]));
        }
        return new Sample(pieces, List.of(values));
    }

    static Sample generate(Choices choices, boolean withEscapes) {
        List<String> names = choices.shuffled(NAMES).subList(0, choices.between(1, 4));
        boolean mistyped = choices.oneIn(3);
        List<Piece> pieces = choices.list(0, 3 + choices.size(12, 120), () -> switch (choices.between(0, 7)) {
            case 0 -> new Plain(choices.oneOf(WORDS));
            case 1 -> new Plain(mention(choices));
            case 2, 3 -> new Placeholder(choices.oneOf(names));
            case 4 -> new Plain(choices.oneOf(BRACES));
            case 5 -> new Plain(choices.oneOf(SIGNS));
            case 6 -> new Placeholder(choices.oneOf(mistyped ? MISTYPED : names));
            default -> withEscapes ? new Escaped(choices.oneOf(NAMES)) : new Plain("\n");
        });
        return new Sample(pieces, choices.list(1, 3, () -> values(choices, names)));
    }

    /** A name that is no placeholder, and a line break. */
    private static String mention(Choices choices) {
        String name = choices.oneOf(choices.oneIn(2) ? MISTYPED : NAMES);
        return choices.oneOf(List.of(" %s\n", "{%s,\n", " %s}\n")).formatted(name);
    }

    private static Map<String, String> values(Choices choices, List<String> names) {
        var values = new TreeMap<String, String>();
        for (String name : names) {
            List<String> parts = choices.list(0, 4, () -> switch (choices.between(0, 5)) {
                case 0 -> choices.oneOf(WORDS);
                case 1 -> "{" + choices.oneOf(names) + "}";
                case 2 -> choices.oneOf(SIGNS);
                case 3 -> choices.oneOf(List.of("{", "}", "\\", "\0", "\uE000", "{unknown}"));
                case 4 -> choices.oneOf(names);
                default -> choices.oneOf(BRACES);
            });
            values.put(name, String.join("", parts));
        }
        return values;
    }

    Set<String> names() {
        return new TreeSet<>(calls.get(0).keySet());
    }

    String text() {
        return pieces.stream().map(Sample::typed).collect(Collectors.joining());
    }

    String rendered(Map<String, String> values) {
        return pieces.stream()
                .map(piece -> piece instanceof Placeholder gap
                        ? values.get(gap.name())
                        : typed(piece).substring(piece instanceof Escaped ? 1 : 0))
                .collect(Collectors.joining());
    }

    Optional<Unknown> firstUnknown() {
        long line = 1;
        for (Piece piece : pieces) {
            if (piece instanceof Placeholder gap && !calls.get(0).containsKey(gap.name())) {
                return Optional.of(new Unknown(gap.name(), line));
            }
            line += typed(piece).chars().filter(c -> c == '\n').count();
        }
        return Optional.empty();
    }

    private static String typed(Piece piece) {
        if (piece instanceof Placeholder gap) {
            return "{" + gap.name() + "}";
        }
        return piece instanceof Escaped escaped ? "\\{" + escaped.name() + "}" : ((Plain) piece).text();
    }

    static String show(String text) {
        return Text.quote(Text.shorten(text, 200));
    }

    @Override
    public String toString() {
        return "The template " + show(text()) + ", with the names " + names();
    }
}
