package freyalab.kit.race;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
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

    /** A longer gap between two looks means that the whole process stood still, which says nothing about a racer. */
    private static final Duration LONGEST_GAP = Duration.ofMillis(10);

    private final CompletableFuture<Boolean> paused = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();
    private final Thread thread;
    private volatile boolean inPause;

    private Racer(Consumer<Runnable> work) {
        thread = new Thread(() -> run(work), "racer");
        thread.setDaemon(true);
    }

    /** Starts work that is handed a pause to call, and returns once it has paused, ended or blocked. */
    public static Racer pausing(Consumer<Runnable> work) {
        var racer = new Racer(work);
        racer.thread.start();
        await(racer::arrived, List.of(racer), Duration.ZERO);
        return racer;
    }

    /** Starts work, and returns once it has ended or blocked. */
    public static Racer running(Runnable work) {
        return pausing(pause -> work.run());
    }

    /** Whether it gets to its pause or its end while the other racers stay where they are. */
    public boolean getsThrough() {
        return reach(this::arrived, List.of(this));
    }

    /** Whether the condition comes true before all these racers are blocked. */
    public static boolean reach(BooleanSupplier condition, List<Racer> racers) {
        await(condition, racers, HANDOVER);
        return condition.getAsBoolean();
    }

    /** Resumes it, and tells whether it gets to its end. Unlike {@link #finish}, this returns if it is blocked. */
    public boolean ends() {
        resume();
        return reach(ended::isDone, List.of(this));
    }

    public void resume() {
        resumed.complete(true);
    }

    /** Resumes it, and returns once it has ended or is blocked by something other than its pause. */
    public void goOn() {
        resume();
        await(() -> !inPause, List.of(this), HANDOVER);
        await(ended::isDone, List.of(this), Duration.ZERO);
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
                inPause = true;
                paused.complete(true);
                resumed.join();
                inPause = false;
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

    private static void await(BooleanSupplier condition, List<Racer> racers, Duration timeout) {
        long cpuLimit = racers.stream().mapToLong(Racer::cpuNanos).sum() + SPINNING.toNanos();
        long blockedNanos = 0;
        long lastLook = System.nanoTime();
        while (!condition.getAsBoolean()
                && racers.stream().mapToLong(Racer::cpuNanos).sum() < cpuLimit) {
            long now = System.nanoTime();
            if (racers.stream().anyMatch(racer -> racer.thread.getState() == Thread.State.RUNNABLE)) {
                blockedNanos = 0;
            } else {
                blockedNanos += Math.min(now - lastLook, LONGEST_GAP.toNanos());
                if (blockedNanos >= timeout.toNanos()) {
                    return;
                }
            }
            lastLook = now;
            LockSupport.parkNanos(100_000);
        }
    }
}
