package freyalab.kit.race;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A thread that can be held at the worst moment. A race is staged by pausing one racer there and letting its rival go as
 * far as it can: to the end if nothing stops it, or to the lock if there is one. Luck and core count play no part.
 */
public final class Racer {
    /** Only a rival that spins, and so never looks blocked, is waited for this long. */
    private static final Duration SPINNING = Duration.ofSeconds(5);

    /** A thread that waits for another, such as an executor's, looks blocked until that one has had its turn. */
    private static final Duration HANDING_OVER = Duration.ofMillis(300);

    private final CompletableFuture<Boolean> paused = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();
    private final Thread thread;

    private Racer(Consumer<Runnable> work) {
        thread = new Thread(() -> run(work), "racer");
        thread.setDaemon(true);
    }

    /** Starts work that is handed a pause to call, and returns once it has paused, ended or blocked. */
    public static Racer pausing(Consumer<Runnable> work) {
        var racer = new Racer(work);
        racer.thread.start();
        racer.awaitStandstill(Duration.ZERO);
        return racer;
    }

    /** Starts work, and returns once it has ended or blocked. */
    public static Racer running(Runnable work) {
        return pausing(pause -> work.run());
    }

    /** Whether it gets to its pause or its end while the other racers stay where they are. */
    public boolean getsThrough() {
        awaitStandstill(HANDING_OVER);
        return arrived();
    }

    public void resume() {
        resumed.complete(true);
    }

    /** Lets it run to its end, and returns what it threw. */
    public Optional<Throwable> finish() {
        resume();
        return ended.join();
    }

    /** Lets them all run to their ends, and throws the first exception that any of them threw. */
    public static void finishAll(Racer... racers) {
        for (Racer racer : racers) {
            racer.resume();
        }
        for (Racer racer : racers) {
            racer.finish().ifPresent(thrown -> {
                throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
            });
        }
    }

    private void run(Consumer<Runnable> work) {
        try {
            work.accept(() -> {
                paused.complete(true);
                resumed.join();
            });
            ended.complete(Optional.empty());
        } catch (Throwable thrown) {
            ended.complete(Optional.of(thrown));
        }
    }

    private boolean arrived() {
        return paused.isDone() || ended.isDone();
    }

    private void awaitStandstill(Duration timeout) {
        long start = System.nanoTime();
        long lastSeenRunning = start;
        while (!arrived() && System.nanoTime() - start < SPINNING.toNanos()) {
            if (thread.getState() == Thread.State.RUNNABLE) {
                lastSeenRunning = System.nanoTime();
            } else if (System.nanoTime() - lastSeenRunning >= timeout.toNanos()) {
                return;
            }
            LockSupport.parkNanos(100_000);
        }
    }
}
