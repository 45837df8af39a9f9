package freyalab.cli.learn;

import static freyalab.cli.learn.VerdictView.paragraphs;
import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code watch} shows. The header and the footer are always on the screen, and the body scrolls between them.
 *
 * @param shortBody takes the body's place if that does not fit
 */
record WatchPage(String header, String body, String shortBody, String footer) {
    /** As a scroll position: the end of the body. */
    static final int END = Integer.MAX_VALUE;

    /** @param nextTop the scroll position that shows more, or the start after the last lines */
    record Screen(List<String> lines, int nextTop) {}

    /** For a pipe, which has no size. */
    String whole() {
        return paragraphs(header + "\n" + body, footer);
    }

    /** @param top the scroll position: how many lines of the body to pass over */
    Screen fit(int columns, int rows, int top) {
        var lines = new ArrayList<>(Wrap.lines(header, columns));
        List<String> below = Wrap.lines(footer, columns);
        // One row is for the line between the body and the footer.
        int room = Math.max(1, rows - lines.size() - below.size() - 1);
        List<String> middle = Wrap.lines(body, columns);
        if (middle.size() > room) {
            middle = Wrap.lines(shortBody, columns);
        }
        int from = Math.max(0, Math.min(top, middle.size() - room));
        int to = Math.min(middle.size(), from + room);
        lines.addAll(middle.subList(from, to));
        lines.add(Wrap.lines(position(from, middle.size() - to), columns).stream()
                .findFirst()
                .orElse(""));
        lines.addAll(below);
        return new Screen(lines, to == middle.size() ? 0 : to);
    }

    private static String position(int above, int below) {
        if (below > 0) {
            return Style.CYAN.of(tr("-- Press space to read on (lines below: %d) --", below));
        }
        return above > 0 ? Style.CYAN.of(tr("-- Press space for the start (lines above: %d) --", above)) : "";
    }
}
