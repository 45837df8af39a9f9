package freyalab.kit.race;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A thread that can be paused at a chosen line, to make a race happen every time. Pause one racer, and then run a second
 * one as far as it can go: to its end, or to a lock. The result does not depend on timing or on the number of cores.
 */
public final class Racer {
    /**
     * A racer in a spin lock never looks blocked, so it counts as blocked after this much of its own processor time. A
     * busy machine does not add to that time. It is less than the limit of the judge's watchdog.
     */
    private static final Duration SPINNING = Duration.ofSeconds(2);

    /** A thread that waits for another, such as an executor's, looks blocked until that one has had its turn. */
    private static final Duration HANDOVER = Duration.ofMillis(300);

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
        racer.awaitStop(Duration.ZERO);
        return racer;
    }

    /** Starts work, and returns once it has ended or blocked. */
    public static Racer running(Runnable work) {
        return pausing(pause -> work.run());
    }

    /** Whether it gets to its pause or its end while the other racers stay where they are. */
    public boolean getsThrough() {
        awaitStop(HANDOVER);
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

    @SuppressWarnings("deprecation") // threadId() came with Java 19.
    private long cpuNanos() {
        return Math.max(0, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()));
    }

    private boolean arrived() {
        return paused.isDone() || ended.isDone();
    }

    private void awaitStop(Duration timeout) {
        long cpuAtStart = cpuNanos();
        long lastSeenRunning = System.nanoTime();
        while (!arrived() && cpuNanos() - cpuAtStart < SPINNING.toNanos()) {
            if (thread.getState() == Thread.State.RUNNABLE) {
                lastSeenRunning = System.nanoTime();
            } else if (System.nanoTime() - lastSeenRunning >= timeout.toNanos()) {
                return;
            }
            LockSupport.parkNanos(100_000);
        }
    }
}
