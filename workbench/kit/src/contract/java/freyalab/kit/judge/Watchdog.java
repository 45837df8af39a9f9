package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Detects work that will never end. It reads no wall clock, because then a busy machine could fail correct code. It
 * counts the processor time that this process uses, and the time in which every watched thread is waiting.
 *
 * <p>Run similar work once before watching, so that the time to load classes is not counted.
 */
public final class Watchdog {
    private static final int LIMIT_SECONDS = 4;
    private static final int TICKS_PER_SECOND = 10;
    private static final int MAX_THREADS = 1_000;

    private final ThreadGroup threads;
    private Duration cpuAtStart = Duration.ZERO;
    private int idleTicks;

    public Watchdog(ThreadGroup threads) {
        this.threads = threads;
    }

    /** Waits until the worker ends or hangs, and describes the hang if there is one. */
    public Optional<String> awaitHang(Thread worker) throws InterruptedException {
        restart();
        Optional<String> hang = Optional.empty();
        while (hang.isEmpty() && worker.isAlive()) {
            worker.join(1000 / TICKS_PER_SECOND);
            hang = worker.isAlive() ? tick() : Optional.empty();
        }
        return hang;
    }

    /** Gives the next piece of work the whole limit. */
    synchronized void restart() {
        cpuAtStart = cpuUsed();
        idleTicks = 0;
    }

    /** The watched threads that are not waiting. */
    public List<Thread> running() {
        var all = new Thread[threads.activeCount() + 1];
        return Arrays.stream(all, 0, threads.enumerate(all))
                .filter(thread -> thread.getState() == Thread.State.RUNNABLE)
                .toList();
    }

    private synchronized Optional<String> tick() {
        if (cpuUsed().minus(cpuAtStart).toSeconds() >= LIMIT_SECONDS) {
            return Optional.of(
                    heapIsFull()
                            ? tr("timed out after %d s of computing: it is running out of memory", LIMIT_SECONDS)
                            : tr("timed out after %d s of computing: an endless loop?", LIMIT_SECONDS));
        }
        if (ManagementFactory.getThreadMXBean().getThreadCount() > MAX_THREADS) {
            return Optional.of(tr("stopped, because it started more than %d threads.", MAX_THREADS));
        }
        if (running().isEmpty() && ++idleTicks >= LIMIT_SECONDS * TICKS_PER_SECOND) {
            return Optional.of(tr("timed out after %d s of waiting: a deadlock, or an endless sleep?", LIMIT_SECONDS));
        }
        return Optional.empty();
    }

    /** With a full heap, the processor time goes to the garbage collector. */
    private static boolean heapIsFull() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() * 0.8;
    }

    /** Not from {@code ProcessHandle}, which needs the {@code /proc} that a sandbox hides. */
    private static Duration cpuUsed() {
        return Duration.ofNanos(
                ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime());
    }
}
