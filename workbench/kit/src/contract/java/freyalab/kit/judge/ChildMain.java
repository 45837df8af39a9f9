package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.recording.Recorder;
import freyalab.kit.text.Streams;
import freyalab.kit.text.Text;
import freyalab.kit.work.LearnerClasses;
import freyalab.kit.work.TempFolder;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The JVM in which a learner's code runs. It is started early with a lab to warm up for, reads each
 * {@link Assignment} from its standard input, and prints a {@link Report} for each rule. It ends when that input does,
 * so it never outlives its parent.
 *
 * <p>Only the stacks of its own threads refer to this object. No static field and no handler may, because it holds the
 * key that signs the reports.
 */
final class ChildMain {
    /** The line that it prints before any of the learner's code runs. */
    static final String WARMED_UP = "warmed up";

    private static final int WARM_UP_ROUNDS = 3;
    private static final int MAX_MESSAGE = 1_500;

    private final PrintStream parent = System.out;
    private final OutputTail printed = new OutputTail();
    private final BlockingQueue<Assignment> assignments = new LinkedBlockingQueue<>();
    private final CompletableFuture<String> key = new CompletableFuture<>();
    private final ThreadGroup ruleThreads = new ThreadGroup("rules");
    private final Watchdog watchdog = new Watchdog(ruleThreads);
    private volatile Lab<?> lab;
    private volatile boolean warmedUp;
    /** A field, so that the report of a hang or an exit has the calls up to then. */
    private volatile @Nullable Recorder recorder;

    private int reportsSent;

    private ChildMain(Lab<?> lab) {
        this.lab = lab;
    }

    public static void main(String[] args) throws ClassNotFoundException {
        InputStream fromParent = System.in;
        var child = new ChildMain(labWithId(args[0]));
        var scratch = new TempFolder(Path.of(System.getProperty("java.io.tmpdir")));
        try {
            child.start();
            while (true) {
                var assignment = (Assignment) new ObjectInputStream(fromParent).readObject();
                child.key.complete(assignment.key());
                child.assignments.add(assignment);
            }
        } catch (IOException endOfInput) {
            // The parent has no more work for this JVM, or is gone.
        } finally {
            scratch.delete();
            Runtime.getRuntime().halt(0);
        }
    }

    static Lab<?> labWithId(String id) {
        return Course.labs().stream()
                .filter(lab -> lab.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @SuppressWarnings("InputStreamSlowMultibyteRead")
    private static InputStream noInput() {
        return new InputStream() {
            @Override
            public int read() {
                throw new FreyaException(tr("it reads System.in, where nobody types: its input comes as arguments"));
            }
        };
    }

    private void start() {
        System.setOut(Streams.thatStaysOpen(printed));
        System.setErr(System.out);
        System.setIn(noInput());
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
        startThread(ruleThreads.getParent(), this::work);
    }

    private Thread startThread(ThreadGroup group, Runnable work) {
        Runnable guarded = () -> {
            try {
                work.run();
            } catch (RuntimeException | Error thrown) {
                crash(thrown);
            }
        };
        // A FutureTask runs only once. Otherwise code could call run() on this thread, and have a pass reported again.
        var thread = new Thread(group, new FutureTask<>(guarded, true));
        thread.start();
        return thread;
    }

    private void crash(Throwable thrown) {
        if (!warmedUp) {
            parent.println(thrown);
            Runtime.getRuntime().halt(1);
        }
        reportStop(Status.CRASHED, "threw " + Text.shorten(thrown.toString(), MAX_MESSAGE));
    }

    private void work() {
        try {
            startThread(ruleThreads, this::warmUp).join();
            warmedUp = true;
            parent.print("\n" + WARMED_UP + "\n");
            parent.flush();
            while (true) {
                Assignment job = assignments.take();
                watchdog.awaitHang(startThread(ruleThreads, () -> run(job))).ifPresent(this::reportHang);
            }
        } catch (InterruptedException e) {
            reportStop(Status.CRASHED, tr("it interrupted the thread that watches it"));
        }
    }

    /** While the parent compiles, or waits for a save, this loads the contract's classes and has them compiled. */
    private void warmUp() {
        List<Rule> rules = ContractRunner.rules(lab);
        int done = 0;
        do {
            List<Rule> next = List.of(rules.get(done % rules.size()));
            ContractRunner.run(lab, lab.reference(), done / rules.size(), next, ignored -> {});
        } while (++done < WARM_UP_ROUNDS * rules.size() && assignments.isEmpty());
        printed.take();
    }

    /** Each run loads the classes again, so that a seed gives the same result whatever ran before it. */
    private void run(Assignment job) {
        lab = lab.id().equals(job.lab()) ? lab : labWithId(job.lab());
        List<Rule> rules = ContractRunner.rules(lab).stream()
                .filter(rule -> job.rules().contains(rule.id()))
                .toList();
        LearnerClasses classes = job.classes();
        Version<?> version = classes == null ? lab.reference() : classes.asVersionOf(lab);
        Consumer<RuleResult> reporter = result -> {
            watchdog.restart();
            report(result.status(), result.message(), result.id());
        };
        recorder = null;
        if (job.recorded() == null) {
            ContractRunner.run(lab, version, job.seed(), rules, reporter);
            return;
        }
        ContractRunner.run(lab, version, job.seed(), rules.subList(0, rules.size() - 1), reporter);
        var recording = new Recorder(lab, job.recorded());
        recorder = recording;
        recording.run(version, job.seed(), rules.get(rules.size() - 1), reporter);
    }

    private void reportHang(String hang) {
        String place = learnersLine(stack -> true)
                .map(at -> " " + tr("It was at %s", at))
                .orElse("");
        String printing = printed.isFlood() ? " " + tr("It printed a lot, which takes time: remove debug output.") : "";
        reportStop(Status.TIMED_OUT, hang + printing + place);
    }

    private void reportExit() {
        Predicate<StackTraceElement[]> exiting = stack -> Arrays.stream(stack).anyMatch(ChildMain::isExit);
        if (Thread.getAllStackTraces().values().stream().anyMatch(exiting)) {
            reportStop(
                    Status.CRASHED,
                    tr("it called System.exit at %s", learnersLine(exiting).orElse("?")));
        }
        // Ctrl-C comes here too. The parent then ends this JVM, and does not report a failure first.
        new CompletableFuture<Void>().join();
    }

    private static boolean isExit(StackTraceElement frame) {
        return frame.getClassName().equals("java.lang.Runtime")
                && frame.getMethodName().equals("exit");
    }

    private Optional<String> learnersLine(Predicate<StackTraceElement[]> ofInterest) {
        String learnersPackage = lab.learnerClassName().replaceFirst("\\w+$", "");
        return Thread.getAllStackTraces().values().stream()
                .filter(ofInterest)
                .flatMap(Arrays::stream)
                .filter(frame -> frame.getClassName().startsWith(learnersPackage))
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
    }

    private void reportStop(Status status, String message) {
        report(status, message, "");
    }

    private synchronized void report(Status status, String message, String rule) {
        Recorder active = recorder;
        String recording = active == null ? "" : active.recording().toJson();
        var report = new Report(status, message, printed.take(), rule, recording);
        // On a line of its own, even if the learner's code found its way to this stream.
        parent.print("\n" + report.toLine(key.join(), reportsSent++) + "\n");
        parent.flush();
    }
}
