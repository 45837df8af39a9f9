package freyalab.support;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Runs a task after a delay, as a part that can be replaced by virtual time. */
@FunctionalInterface
public interface Scheduler {
    Slot<Scheduler> SLOT = new Slot<>("scheduler");

    /** Returns at once. The task runs on any thread, unless its registration is closed before it is due. */
    Cancellation.Registration schedule(Duration delay, Runnable task);

    /** @param executor runs the tasks, so that a slow one does not delay the JDK's only timer thread */
    static Scheduler system(Executor executor) {
        return (delay, task) -> {
            var due = new CompletableFuture<Boolean>();
            var unused = due.thenRunAsync(task, executor);
            due.completeOnTimeout(true, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
            return () -> due.cancel(false);
        };
    }
}
