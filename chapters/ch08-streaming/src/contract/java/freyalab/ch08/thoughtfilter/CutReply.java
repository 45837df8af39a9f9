package freyalab.ch08.thoughtfilter;

import freyalab.ch08.wire.Cutter;
import freyalab.ch08.wire.Shown;
import freyalab.kit.contract.Choices;
import freyalab.kit.text.Chunks;
import java.util.List;

/**
 * A reply in chunks.
 *
 * @param filters how many filters get each chunk in turn; state that they share makes them fail
 */
record CutReply(List<String> chunks, boolean startsInside, int filters) {
    private static final List<String> TAGS = List.of("<think>", "</think>", "<thought>", "</thought>");
    private static final List<String> WORDS = List.of("a", "\n", " noon ", "\r\n", "潮", "🌊", "İ", "1$\\", ">");
    private static final List<String> NO_TAGS = List.of(
            "<",
            "<",
            "</",
            "<th",
            "</th",
            "<think",
            "</thought",
            "<b>",
            "<thinking>",
            "</thoughts>",
            "<THINK>",
            "<think >",
            "<>");

    CutReply(List<String> chunks, boolean startsInside) {
        this(chunks, startsInside, 1);
    }

    /** Tags, words and text that only looks like a tag, in any order. It has no mention that the lesson leaves free. */
    static CutReply generate(Choices choices) {
        var cutter = new Cutter(choices);
        String text = String.join("", choices.list(1, 12, () -> cutter.cutCharacters(piece(choices))));
        return new CutReply(Chunks.of(text, cutter.cuts()), choices.oneIn(4), choices.oneIn(5) ? 2 : 1);
    }

    private static String piece(Choices choices) {
        return switch (choices.between(0, 4)) {
            case 0 -> choices.oneOf(WORDS) + "o".repeat(choices.oneIn(25) ? choices.size(2_000, 10_000) : 0);
            case 1 -> choices.oneOf(NO_TAGS);
            case 2 -> choices.oneOf(choices.oneIn(2) ? NO_TAGS : WORDS);
            default -> choices.oneOf(TAGS);
        };
    }

    String text() {
        return String.join("", chunks);
    }

    CutReply first(int count) {
        return new CutReply(chunks.subList(0, count), startsInside, filters);
    }

    @Override
    public String toString() {
        return "chunks " + Shown.list(chunks, " + ", Shown::text)
                + (startsInside ? " (the reply starts inside a thought)" : "")
                + (filters > 1 ? " (two filters get each chunk in turn)" : "");
    }
}
