package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Text;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Redraws one line on a terminal. In a log, it prints a line for each tenth. */
final class ProgressBar {
    private static final int COLUMNS = 30;
    private static final int LOG_LINES = 10;

    private final PrintStream out;
    private final boolean terminal;
    private final LongSupplier nanos;
    private final int total;
    private final long start;
    private int done;

    ProgressBar(PrintStream out, boolean terminal, LongSupplier nanos, int total) {
        this.out = out;
        this.terminal = terminal;
        this.nanos = nanos;
        this.total = total;
        start = nanos.getAsLong();
        if (terminal && total > 0) {
            draw();
        }
    }

    synchronized void advance() {
        done++;
        if (terminal || done * LOG_LINES / total > (done - 1) * LOG_LINES / total) {
            draw();
        }
    }

    private void draw() {
        String bar = Text.bar(done, total, COLUMNS);
        String line = bar + "░".repeat(COLUMNS - bar.length()) + " " + count();
        out.print(terminal ? "\r" + line + "\033[K" + (done == total ? "\n" : "") : line + "\n");
        out.flush();
    }

    private String count() {
        if (done == 0 || done == total) {
            return tr("%d of %d answers", done, total);
        }
        long left = TimeUnit.NANOSECONDS.toSeconds((nanos.getAsLong() - start) / done * (total - done));
        return tr("%d of %d answers, about %d:%02d left", done, total, left / 60, left % 60);
    }
}
