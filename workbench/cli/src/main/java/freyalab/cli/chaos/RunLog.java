package freyalab.cli.chaos;

import freyalab.kit.lab.Invariant;
import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What happened in one run, up to its first violation. Observers do not throw, because a part could catch it. */
final class RunLog {
    enum Kind {
        TURN("turns"),
        REQUEST("requests"),
        FAULT("provider faults"),
        FALLBACK("replies from the backup"),
        OVERFLOW("overflows of a window that had shrunk"),
        REFUSAL("requests refused for a word or for their bytes"),
        SILENT_CUT("requests cut in silence"),
        SET_ASIDE("parts of a history set aside"),
        TOOL("tool runs"),
        TOOL_FAILURE("calls failed or denied"),
        CANCEL("cancels"),
        FAILED_WRITE("failed writes"),
        RESTART("restarts"),
        SUMMARY("summaries"),
        OVERLAP("overlaps of a turn and a background summary"),
        TURN_END("ends of turns");

        final String plural;

        Kind(String plural) {
            this.plural = plural;
        }
    }

    record Entry(int step, Kind kind, String text) {}

    private final List<Entry> entries = new ArrayList<>();
    private int step;
    private @Nullable Violation violation;

    synchronized void begin(int stepNumber) {
        step = stepNumber;
    }

    /** The number of the step that was begun last. */
    synchronized int step() {
        return step;
    }

    synchronized void note(Kind kind, String text) {
        if (violation == null) {
            entries.add(new Entry(step, kind, text));
        }
    }

    void broken(Invariant invariant, String evidence) {
        broken(new Violation(invariant, evidence));
    }

    synchronized void broken(Violation found) {
        if (violation == null) {
            violation = found;
        }
    }

    synchronized Optional<Violation> violation() {
        return Optional.ofNullable(violation);
    }

    synchronized List<Entry> entries() {
        return List.copyOf(entries);
    }

    static String quote(String text) {
        return Text.quote(Text.shorten(text, 120));
    }
}
