package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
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
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/**
 * The JVM in which a learner's code runs. It is started early with a lab's id and its scratch folder, reads each
 * {@link Assignment} from its standard input, and prints a {@link Report} for each rule. It ends when that input does,
 * so it never outlives its parent.
 */
final class ChildMain {
    private static final int WARM_UP_ROUNDS = 3;

    private final Lab<?> lab;
    private final PrintStream parent = System.out;
    private final OutputTail printed = new OutputTail();
    private final BlockingQueue<Assignment> assignments = new LinkedBlockingQueue<>();
    private final CompletableFuture<String> password = new CompletableFuture<>();
    private final ThreadGroup ruleThreads = new ThreadGroup("rules");
    private final Watchdog watchdog = new Watchdog(ruleThreads);

    private ChildMain(Lab<?> lab) {
        this.lab = lab;
    }

    public static void main(String[] args) throws ClassNotFoundException {
        InputStream fromParent = System.in;
        var child = new ChildMain(Course.labs().stream()
                .filter(lab -> lab.id().equals(args[0]))
                .findFirst()
                .orElseThrow());
        try {
            child.start();
            while (true) {
                var assignment = (Assignment) new ObjectInputStream(fromParent).readObject();
                child.password.complete(assignment.password());
                child.assignments.add(assignment);
            }
        } catch (IOException endOfInput) {
            // The parent has no more work for this JVM, or is gone.
        } finally {
            new TempFolder(Path.of(args[1])).delete();
            Runtime.getRuntime().halt(0);
        }
    }

    @SuppressWarnings("InputStreamSlowMultibyteRead")
    private void start() {
        System.setOut(new PrintStream(printed, true, UTF_8));
        System.setErr(System.out);
        System.setIn(new InputStream() {
            @Override
            public int read() {
                throw new FreyaException("it reads System.in, where nobody types: its input comes as arguments");
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
        startThread(ruleThreads.getParent(), this::work);
    }

    private Thread startThread(ThreadGroup group, Runnable work) {
        var thread = new Thread(group, work);
        thread.setUncaughtExceptionHandler((failed, thrown) -> report(Status.CRASHED, "threw " + thrown, true));
        thread.start();
        return thread;
    }

    private void work() {
        try {
            startThread(ruleThreads, this::warmUp).join();
            while (true) {
                Assignment job = assignments.take();
                watchdog.awaitHang(startThread(ruleThreads, () -> run(job))).ifPresent(this::reportHang);
            }
        } catch (InterruptedException e) {
            // The parent's own limit still holds.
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
        List<Rule> rules = ContractRunner.rules(lab).stream()
                .filter(rule -> job.rules().contains(rule.id()))
                .toList();
        ContractRunner.run(lab, job.classes().asVersionOf(lab), job.seed(), rules, result -> {
            watchdog.restart();
            report(result.status(), result.message(), false);
        });
    }

    private void reportHang(String hang) {
        String place = learnersLine(stack -> true).map(at -> " It was at " + at).orElse("");
        report(Status.TIMED_OUT, hang + place, true);
    }

    private void reportExit() {
        learnersLine(stack -> Arrays.stream(stack).anyMatch(ChildMain::isExit))
                .ifPresent(at -> report(Status.CRASHED, "it called System.exit at " + at, true));
        // Ctrl-C comes here too. If this JVM ended before its parent, the learner's code would be blamed.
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

    private void report(Status status, String message, boolean fatal) {
        var report = new Report(status, message, printed.take(), fatal);
        // On a line of its own, even if the learner's code found its way to this stream.
        parent.print("\n" + report.toLine(password.join()) + "\n");
        parent.flush();
    }
}
