package freyalab.support;

import java.util.ArrayList;
import java.util.List;

/**
 * A request to stop, passed down through every call of a turn. Safe for any thread.
 *
 * <p>Thread interrupts cannot do this job: on Java 17 they don't end a blocked HTTP read, and they close a file channel
 * in the middle of a write.
 */
@Api
public final class Cancellation {
    private final List<Runnable> actions = new ArrayList<>();
    private volatile boolean cancelled;

    /** Withdraws an action that is no longer needed. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /** Runs the registered actions on this thread, and logs any that throws. Later calls do nothing. */
    public void cancel() {
        List<Runnable> due;
        synchronized (this) {
            cancelled = true;
            due = List.copyOf(actions);
            actions.clear();
        }
        for (Runnable action : due) {
            try {
                action.run();
            } catch (RuntimeException | Error failure) {
                // Not thrown, because the other actions and the caller's own clean-up must still run.
                System.getLogger("freyalab.support")
                        .log(System.Logger.Level.WARNING, "an action failed during cancellation: " + failure);
            }
        }
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void throwIfCancelled() {
        if (cancelled) {
            throw new CancelledException();
        }
    }

    /** Runs a quick action on cancellation, or at once if that has already happened. */
    public Registration onCancel(Runnable action) {
        synchronized (this) {
            if (!cancelled) {
                actions.add(action);
                return () -> withdraw(action);
            }
        }
        action.run();
        return () -> {};
    }

    private synchronized void withdraw(Runnable action) {
        actions.remove(action);
    }
}
