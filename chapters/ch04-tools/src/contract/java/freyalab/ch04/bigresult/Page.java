package freyalab.ch04.bigresult;

import freyalab.kit.contract.Choices;
import java.util.List;
import java.util.Random;

/**
 * A tool's result. It has no digits, so a number in the answer is the version's own. It does not repeat itself, so each
 * part of it is found in one place.
 */
record Page(Kind kind, int length, int seed) {
    enum Kind {
        LOG("compiling ", "module ", "test ", "passed", "skipped", "ok", "\n"),
        ONE_LINE("a", "b", "c", "d"),
        CHINESE("涨", "潮", "退", "港", "船"),
        EMOJI("🌊", "🙂", "🚢", "𠮷"),
        /** With what a format string, a replacement, or a call to strip() would change. */
        MIXED("$a", "%s", "\\", "{}", " ", "\t", "\r\n", "\n", "潮", "🌊", "x");

        @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
        private final List<String> pieces;

        Kind(String... pieces) {
            this.pieces = List.of(pieces);
        }
    }

    static Page generate(Choices choices, int maxChars) {
        int length = choices.oneIn(3)
                ? choices.oneOf(List.of(0, 1, maxChars / 2, maxChars - 1, maxChars))
                : maxChars + 1 + (choices.oneIn(3) ? choices.between(0, 3) : choices.size(3_000, 30_000));
        return new Page(choices.oneOf(List.of(Kind.values())), length, choices.between(0, 1_000));
    }

    String text() {
        var random = new Random(seed);
        // An odd seed moves every surrogate pair by one place.
        var text = new StringBuilder(seed % 2 == 1 && length > 0 ? "z" : "");
        while (text.length() < length) {
            String piece = kind.pieces.get(random.nextInt(kind.pieces.size()));
            text.append(text.length() + piece.length() <= length ? piece : "z");
        }
        return text.toString();
    }
}
