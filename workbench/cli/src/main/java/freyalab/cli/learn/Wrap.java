package freyalab.cli.learn;

import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;

/** Breaks coloured text into lines of a given width, between words. */
final class Wrap {
    private static final int TAB_WIDTH = 4;
    private static final String CHINESE = "\\p{IsHan}\\u3000-\\u303F\\uFF00-\\uFFEF";

    /**
     * A word with the spaces after it. Each Chinese character is a word, and punctuation stays with its neighbour. Not
     * {@code BreakIterator}, which would also split a path, a flag or a rule's id.
     */
    private static final Pattern WORD =
            Pattern.compile("[（“‘《「]*(?:[" + CHINESE + "]|[^ " + CHINESE + "]+)[，。、；：？！）”’》」…,.]* *| +");

    private static final Pattern CHARACTER = Pattern.compile("\\X");

    private final AttributedString line;
    private final String plain;
    private final int columns;
    private final int indent;
    private final List<String> lines = new ArrayList<>();
    private int start;
    private int column;

    private Wrap(AttributedString line, int columns) {
        this.line = line;
        this.columns = columns;
        plain = line.toString();
        // A line goes on below its last column, or else below its start.
        int gap = plain.lastIndexOf("  ", columns / 2);
        indent = gap < 0 ? 0 : Math.min(columns / 2, Text.width(plain.substring(0, gap + 2)));
    }

    static List<String> lines(String text, int columns) {
        return text.lines()
                .flatMap(line -> new Wrap(AttributedString.fromAnsi(line, TAB_WIDTH), columns).wrap().stream())
                .toList();
    }

    private List<String> wrap() {
        for (Matcher word = WORD.matcher(plain); word.find(); ) {
            if (Text.width(word.group().stripTrailing()) <= columns - indent) {
                place(word);
            } else {
                // It fits on no line, so it has to be split.
                for (Matcher part = CHARACTER.matcher(plain).region(word.start(), word.end()); part.find(); ) {
                    place(part);
                }
            }
        }
        endLine(plain.length());
        return lines;
    }

    private void place(Matcher piece) {
        String visible = piece.group().stripTrailing();
        if (!visible.isEmpty() && column + Text.width(visible) > columns && piece.start() > start) {
            endLine(piece.start());
            column = indent;
        }
        column += Text.width(piece.group());
    }

    private void endLine(int end) {
        int length = plain.substring(start, end).stripTrailing().length();
        lines.add(" ".repeat(lines.isEmpty() ? 0 : indent)
                + line.subSequence(start, start + length).toAnsi());
        start = end;
    }
}
