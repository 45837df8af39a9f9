package freyalab.prompt;

import freyalab.agent.TurnScope;
import freyalab.reload.PromptStore;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reloads a store when a turn begins, and holds that version until the turn ends.
 *
 * <p>The version is bound to the turn's thread, because some of its readers, such as the model client, know nothing of
 * turns. A tool runs on another thread, so its source must take the version when the turn begins.
 */
public final class TurnTexts implements TurnScope {
    private final PromptStore store;

    @SuppressWarnings("ThreadLocalUsage") // Each store has its own version, and around() always removes it.
    private final ThreadLocal<@Nullable Map<String, String>> ofTurn = new ThreadLocal<>();

    /** Loads the store now, so that a bad file is reported at start-up. */
    public TurnTexts(PromptStore store) {
        this.store = store;
        store.reload();
    }

    @Override
    public <T> T around(Supplier<T> turn) {
        // A tool or a listener may run a turn of another session on this thread.
        Map<String, String> outer = ofTurn.get();
        store.reload();
        ofTurn.set(store.current());
        try {
            return turn.get();
        } finally {
            if (outer == null) {
                ofTurn.remove();
            } else {
                ofTurn.set(outer);
            }
        }
    }

    /** The version of the turn that runs on this thread. On any other thread, the newest that was loaded. */
    public Map<String, String> get() {
        Map<String, String> held = ofTurn.get();
        return held == null ? store.current() : held;
    }
}
