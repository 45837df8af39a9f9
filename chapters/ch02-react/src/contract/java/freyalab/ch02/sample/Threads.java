package freyalab.ch02.sample;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;

/**
 * For a seam that calls nothing back, so that no racer can be paused inside it. A right version always passes. One
 * that shares state fails only if the threads overlap, which is likely but not certain.
 */
public final class Threads {
    private static final int MAX_REPEATS = 1_500;
    /** Keeps the verdict quick, also for a slow version. */
    private static final long MAX_NANOS = 60_000_000;

    private Threads() {}

    /** Repeats each check on a thread of its own, all at once, and reports the first failure. */
    public static void repeatTogether(List<Runnable> checks) {
        var start = new Phaser(checks.size());
        long began = System.nanoTime();
        var failure = new AtomicReference<AssertionError>();
        List<CompletableFuture<Void>> running = checks.stream()
                .map(check -> CompletableFuture.runAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            try {
                                for (int i = 0; i < MAX_REPEATS && System.nanoTime() - began < MAX_NANOS; i++) {
                                    check.run();
                                }
                            } catch (AssertionError failed) {
                                failure.compareAndSet(null, failed);
                            }
                        },
                        Threads::startDaemon))
                .toList();
        running.forEach(CompletableFuture::join);
        AssertionError first = failure.get();
        if (first != null) {
            throw new AssertionError(checks.size() + " threads share one instance. " + first.getMessage(), first);
        }
    }

    private static void startDaemon(Runnable work) {
        var thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }
}
