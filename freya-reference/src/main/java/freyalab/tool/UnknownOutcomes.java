package freyalab.tool;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides when the rest of a reply must not run, because earlier calls have timed out and may still be running. */
final class UnknownOutcomes {
    private int count;
    private @Nullable String write;

    void note(ToolResult result, boolean ranAlone) {
        if (result.state() == ToolStatus.State.UNKNOWN) {
            count++;
            write = ranAlone ? result.call().name() : write;
        }
    }

    Optional<String> reasonNotToRun() {
        if (write != null) {
            // A read could overtake that write, and a later write could be undone by it.
            return Optional.of("not run, because the call of " + write + " before it may still be running");
        }
        if (count >= CallOrder.MAX_RUNNING) {
            // Each of them may hold a thread for ever, and each further call would wait for its whole limit.
            return Optional.of("not run, because " + count + " calls before it did not end in time");
        }
        return Optional.empty();
    }
}
