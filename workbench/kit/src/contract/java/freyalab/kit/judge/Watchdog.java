package freyalab.kit.judge;

import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;

/**
 * Notices a rule that will never end. It reads no wall clock, which would punish a learner for a busy machine: it counts
 * the processor time used, and the moments at which every thread was waiting.
 */
final class Watchdog {
    private static final int LIMIT_SECONDS = 4;
    private static final int TICKS_PER_SECOND = 10;

    private final ThreadGroup threads;
    private Duration cpuAtStart = Duration.ZERO;
    private int idleTicks;

    Watchdog(ThreadGroup threads) {
        this.threads = threads;
        restart();
    }

    /** Gives the next rule its own allowance. */
    synchronized void restart() {
        cpuAtStart = cpuUsed();
        idleTicks = 0;
    }

    /** Blocks until a rule is over its allowance, and says how. */
    String awaitTrouble() throws InterruptedException {
        while (true) {
            Thread.sleep(1000 / TICKS_PER_SECOND);
            synchronized (this) {
                if (cpuUsed().minus(cpuAtStart).toSeconds() >= LIMIT_SECONDS) {
                    return "timed out after " + LIMIT_SECONDS + " s of computing: "
                            + (heapIsFull() ? "it is running out of memory" : "an endless loop?");
                }
                if (allAreWaiting() && ++idleTicks >= LIMIT_SECONDS * TICKS_PER_SECOND) {
                    return "timed out after " + LIMIT_SECONDS + " s of waiting: a deadlock, or an endless sleep?";
                }
            }
        }
    }

    private boolean allAreWaiting() {
        var all = new Thread[threads.activeCount() + 1];
        threads.enumerate(all);
        return Arrays.stream(all).filter(Objects::nonNull).noneMatch(t -> t.getState() == Thread.State.RUNNABLE);
    }

    /** Then the time went into collecting garbage that was none. */
    private static boolean heapIsFull() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() * 0.8;
    }

    private static Duration cpuUsed() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
