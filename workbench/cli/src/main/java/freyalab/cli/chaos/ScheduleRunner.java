package freyalab.cli.chaos;

import freyalab.Parts;
import freyalab.kit.lab.Invariant;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;

/**
 * Plays schedules on a thread that it can walk away from, so that a part which throws or never returns is a verdict like
 * any other. A busy machine cannot fail a run: it counts processor time, and the moments at which all threads wait.
 */
final class ScheduleRunner implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(6);
    private static final Duration TICK = Duration.ofMillis(100);

    private final UnaryOperator<Parts> partsUnderTest;
    private final Duration timeout;
    private final WorkspaceFolders folders = new WorkspaceFolders();
    private final ThreadGroup threads = new ThreadGroup("chaos");

    ScheduleRunner(UnaryOperator<Parts> partsUnderTest, Duration timeout) throws IOException {
        this.partsUnderTest = partsUnderTest;
        this.timeout = timeout;
        // Loading the vocabulary is the one long planned, and it is not a part's fault.
        VendorTokenizer.SHARED.count("tide");
    }

    RunLog run(Schedule schedule) throws InterruptedException {
        var log = new RunLog();
        var worker = new Thread(threads, () -> run(schedule, log), "chaos-run");
        worker.setDaemon(true);
        worker.start();
        Duration waited = Duration.ZERO;
        for (worker.join(TICK.toMillis()); worker.isAlive(); worker.join(TICK.toMillis())) {
            List<Thread> all = living();
            List<Thread> busy = all.stream()
                    .filter(thread -> thread.getState() == Thread.State.RUNNABLE)
                    .toList();
            waited = busy.isEmpty() ? waited.plus(TICK) : waited;
            if (waited.compareTo(timeout) >= 0) {
                return abandon(log, "waiting", worker, "a deadlock, or an answer that never comes?");
            }
            for (Thread thread : busy) {
                if (processorTime(thread).compareTo(timeout) >= 0) {
                    return abandon(log, "computing", thread, "an endless loop?");
                }
            }
        }
        return log;
    }

    private void run(Schedule schedule, RunLog log) {
        try {
            new Run(schedule, partsUnderTest, folders, log).execute();
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof CompletionException
                    ? Objects.requireNonNullElse(thrown.getCause(), thrown)
                    : thrown;
            String what = cause.toString().lines().findFirst().orElse("");
            log.broken(Invariant.TURNS_END, "the agent threw " + what + Violation.place(cause.getStackTrace()));
        }
    }

    private RunLog abandon(RunLog log, String doing, Thread thread, String guess) {
        String evidence = "after " + timeout.toSeconds() + " s the agent was still " + doing
                + Violation.place(thread.getStackTrace()) + ": " + guess;
        log.broken(new Violation(Invariant.TURNS_END, evidence, true));
        living().forEach(Thread::interrupt);
        return log;
    }

    private List<Thread> living() {
        var all = new Thread[threads.activeCount() + 1];
        return Arrays.asList(all).subList(0, threads.enumerate(all));
    }

    @SuppressWarnings("deprecation") // threadId() came with Java 19.
    private static Duration processorTime(Thread thread) {
        return Duration.ofNanos(ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()));
    }

    @Override
    public void close() {
        folders.close();
    }
}
