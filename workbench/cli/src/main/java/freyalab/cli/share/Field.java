package freyalab.cli.share;

import java.util.List;

/**
 * A labelled text. It is always shown as text, whatever it holds.
 *
 * @param label may be empty, unless the field is folded
 * @param parts the text, in parts that each start a line. A page holds a folded field's part once, however often it
 *     comes.
 * @param folded whether the reader must open it
 */
public record Field(String label, List<String> parts, boolean folded) {
    public Field {
        parts = List.copyOf(parts);
    }

    public static Field of(String label, String text) {
        return new Field(label, List.of(text), false);
    }

    public static Field folded(String label, String text) {
        return new Field(label, List.of(text), true);
    }
}
