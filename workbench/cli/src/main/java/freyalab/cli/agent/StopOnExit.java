package freyalab.cli.agent;

import freyalab.support.Cancellation;
import freyalab.support.ExitHook;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, a signal that ends the process first cancels the work, and lets that store what it has. */
final class StopOnExit implements AutoCloseable {
    /**
     * How long to wait for cancelled work, since a learner's part may ignore the cancellation. On a busy machine it
     * must be enough to load the tokenizer, because a stopped reply is billed before it is stored.
     */
    private static final int TIMEOUT_SECONDS = 8;

    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final ExitHook hook;

    /** @param ifStuck runs if the work has not ended in time */
    StopOnExit(Cancellation work, Runnable ifStuck) {
        hook = ExitHook.add(() -> {
            work.cancel();
            if (!closed.completeOnTimeout(false, TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join()) {
                ifStuck.run();
            }
        });
    }

    /** Whether a signal has come. If so, the process is about to end. */
    boolean isExiting() {
        return hook.hasStarted();
    }

    @Override
    public void close() {
        closed.complete(true);
        hook.remove();
    }
}
