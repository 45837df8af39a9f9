package freyalab.cli.chaos;

import freyalab.Parts;
import freyalab.kit.judge.Watchdog;
import freyalab.kit.lab.Invariant;
import freyalab.kit.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;

/** Runs each schedule on a thread of its own, so that a part which throws or hangs is reported as a violation. */
final class ScheduleRunner implements AutoCloseable {
    private static final Schedule WARM_UP = new Schedule(
            0, List.of(new Step.Ask(Question.LONG), new SubStep.Call(CallKind.LOOK_UP, false), new Step.Compact()));

    private final UnaryOperator<Parts> partsUnderTest;
    private final WorkspaceFolders folders = new WorkspaceFolders();
    private final ThreadGroup threads = new ThreadGroup("chaos");
    private final Watchdog watchdog = new Watchdog(threads);

    ScheduleRunner(UnaryOperator<Parts> partsUnderTest) throws IOException {
        this.partsUnderTest = partsUnderTest;
        // Classes and vocabularies are loaded here, on the reference, so that the watchdog does not count that time.
        new Run(WARM_UP, parts -> parts, folders, new RunLog()).execute();
    }

    RunLog run(Schedule schedule) throws InterruptedException {
        var log = new RunLog();
        var worker = new Thread(threads, () -> run(schedule, log), "chaos-run");
        worker.setDaemon(true);
        worker.start();
        watchdog.awaitHang(worker).ifPresent(hang -> {
            Thread stuck = watchdog.running().stream().findFirst().orElse(worker);
            String evidence = "the agent " + hang + " It was" + Text.place(stuck.getStackTrace());
            log.broken(new Violation(Invariant.TURNS_END, evidence, true));
            threads.interrupt();
        });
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
            String evidence = "the agent threw " + what + Text.place(cause.getStackTrace());
            log.broken(new Violation(Invariant.TURNS_END, evidence, cause instanceof OutOfMemoryError));
        }
    }

    @Override
    public void close() {
        folders.close();
    }
}
