package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Draws the pages of {@code watch}: fitted to a terminal, or whole into a pipe. */
final class Display {
    private static final String CLEAR_SCREEN = "\033[H\033[2J";

    record Size(int columns, int rows) {}

    private final Supplier<Optional<Size>> terminalSize;
    private Optional<Size> drawnAt = Optional.empty();
    private @Nullable WatchPage page;
    private int top;
    private int nextTop;

    Display(Supplier<Optional<Size>> terminalSize) {
        this.terminalSize = terminalSize;
    }

    void show(WatchPage page, int top) {
        this.page = page;
        this.top = top;
        drawnAt = terminalSize.get();
        if (drawnAt.isEmpty()) {
            System.out.println("\n" + page.whole());
            return;
        }
        // The last row is the cursor's. Some terminals start a new line as soon as the last column is filled.
        WatchPage.Screen screen =
                page.fit(drawnAt.get().columns() - 1, drawnAt.get().rows() - 1, top);
        nextTop = screen.nextTop();
        System.out.println(CLEAR_SCREEN + String.join("\n", screen.lines()));
    }

    void scroll() {
        if (page != null && drawnAt.isPresent()) {
            show(page, nextTop);
        }
    }

    void redrawIfResized() {
        if (page != null && !drawnAt.equals(terminalSize.get())) {
            show(page, top);
        }
    }

    /** On a terminal it ends no line, which would scroll the header away. */
    void sayChecking() {
        System.out.print(Style.DIM.of(tr("Checking ...")) + (drawnAt.isEmpty() ? "\n" : ""));
        System.out.flush();
    }
}
