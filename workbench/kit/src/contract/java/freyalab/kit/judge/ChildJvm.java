package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.recording.Selection;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerClasses;
import freyalab.support.CancelledException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parent's end of a JVM that runs {@link ChildMain}. */
final class ChildJvm implements AutoCloseable {
    /** For what the child's watchdog cannot see, such as a read from a socket that stays silent. */
    private static final int LAST_RESORT_SECONDS = 60;

    private static final int MAX_LINE = 64 * 1024;
    private static final int MAX_LINE_WITH_RECORDING = 32 * 1024 * 1024;

    private final Lab<?> warmFor;
    private final JvmProcess jvm;
    /** A supplier throws if the tool failed. */
    private final BlockingQueue<Supplier<Report>> reports = new LinkedBlockingQueue<>();

    private final String key = UUID.randomUUID().toString();
    /** Until then none of the learner's code has run, so nothing is the learner's fault. */
    private volatile boolean warmedUp;

    private volatile int maxLine = MAX_LINE;

    ChildJvm(Lab<?> lab, Sandbox sandbox) {
        warmFor = lab;
        jvm = new JvmProcess(sandbox, List.of(ChildMain.class.getName(), lab.id()));
        var reader = new Thread(this::readReports, "judge-reports");
        reader.setDaemon(true);
        reader.start();
    }

    boolean isWarmFor(Lab<?> wanted) {
        return warmFor.id().equals(wanted.id()) && jvm.process().isAlive();
    }

    /** Has it run these rules. Read a report for each of them before the next assignment. */
    void assign(
            Lab<?> lab, @Nullable LearnerClasses classes, long seed, List<Rule> rules, @Nullable Selection recorded) {
        maxLine = recorded == null ? MAX_LINE : MAX_LINE_WITH_RECORDING;
        try {
            var out = new ObjectOutputStream(jvm.process().getOutputStream());
            out.writeObject(new Assignment(
                    lab.id(), classes, seed, rules.stream().map(Rule::id).toList(), key, recorded));
            out.flush();
        } catch (IOException ended) {
            // The next report says why.
        }
    }

    /** @throws UsageException if the JVM failed, and the learner's code was not the cause */
    Report nextReport() {
        try {
            Supplier<Report> report = reports.poll(LAST_RESORT_SECONDS, TimeUnit.SECONDS);
            if (report != null) {
                return report.get();
            }
            if (!warmedUp) {
                throw new UsageException(
                        tr("a JVM did not start in %d s, so there is no verdict", LAST_RESORT_SECONDS));
            }
            return Report.fatal(Status.TIMED_OUT, tr("timed out: no result in %d s", LAST_RESORT_SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private void readReports() {
        var startUp = new StringBuilder();
        try (var in = jvm.process().inputReader(UTF_8)) {
            var line = new StringBuilder();
            int received = 0;
            for (int c = in.read(); c >= 0; c = in.read()) {
                if (c != '\n') {
                    line.append((char) c).setLength(Math.min(line.length(), maxLine));
                    continue;
                }
                if (!warmedUp) {
                    warmedUp = ChildMain.WARMED_UP.contentEquals(line);
                    startUp.append(line).append(' ');
                }
                Optional<Report> report = Report.parse(line.toString(), key, received);
                if (report.isPresent()) {
                    received++;
                    reports.add(report::get);
                }
                line.setLength(0);
            }
        } catch (IOException closed) {
            // The child was killed, which ends its reports like any other exit.
        }
        jvm.exitCode(); // Code can close the pipe and go on, and then the last resort applies.
        reports.add(() -> explainEnd(warmedUp ? "" : startUp.toString()));
    }

    /** The learner's code cannot halt the JVM or send it a signal, and {@code System.exit} has its own report. */
    private Report explainEnd(String output) {
        if (warmedUp && jvm.ranOutOfMemory()) {
            return Report.fatal(
                    Status.CRASHED,
                    tr("it ran out of memory (%d MiB): does something grow without end?", JvmProcess.HEAP_MIB));
        }
        throw jvm.failure(output);
    }

    @Override
    public void close() {
        jvm.close();
    }
}
