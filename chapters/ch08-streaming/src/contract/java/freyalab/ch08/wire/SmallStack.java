package freyalab.ch08.wire;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Finds code that calls itself once for each item of its input. A small stack shows this with a few thousand items. The
 * usual stack would need so many that a right but plain solution became slow.
 */
public final class SmallStack {
    private static final int BYTES = 192 * 1_024;

    private SmallStack() {}

    public static void run(String input, Runnable check) {
        Executor onSmallStack = task -> {
            var thread = new Thread(null, task, "small-stack", BYTES);
            thread.setDaemon(true);
            thread.start();
        };
        try {
            CompletableFuture.runAsync(check, onSmallStack).join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof StackOverflowError) {
                throw new AssertionError(input + ": a small stack overflowed. Use a loop, not recursion", failed);
            }
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException thrown ? thrown : failed;
        }
    }
}
