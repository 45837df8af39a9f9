package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.cli.Style;
import freyalab.cli.chaos.RunLog.Kind;
import freyalab.cli.share.PageFile;
import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "chaos", description = "Run the whole agent through random, repeatable mixes of faults.")
public final class ChaosCommand implements Callable<Integer> {
    @Option(names = "--seed", paramLabel = "N", description = "The first run's seed; each next run adds 1. Default: 1.")
    long seed = 1;

    @Option(names = "--runs", paramLabel = "N", description = "How many runs. Default: ${DEFAULT-VALUE}.")
    int runs = 300;

    @Option(names = "--mine", description = "The final exam: run on your own parts from work/.")
    boolean mine;

    @Option(names = "--naive", paramLabel = "LAB", description = "Swap in this lab's naive part. May be repeated.")
    List<String> naive = new ArrayList<>();

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write a page for your teacher, with your run beside the reference's.")
    Optional<Path> html = Optional.empty();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1) {
            throw new UsageException(tr("--runs must be at least 1"));
        }
        Optional<PageFile> page = html.map(PageFile::new);
        List<Lab<?>> naiveLabs = naiveLabs();
        Work work = Work.current();
        try (var heartbeat = new Heartbeat();
                var contracts = new ContractCheck(work, heartbeat)) {
            Submission submission = mine ? submission(work, naiveLabs, heartbeat) : Submission.NONE;
            var parts = new ArrayList<>(submission.parts());
            naiveLabs.forEach(lab -> parts.add(PartUnderTest.naive(lab)));
            // If none of the learner's files can run, there is nothing to examine.
            int due = mine && parts.isEmpty() ? 0 : runs;
            var summary = new ArrayList<String>();
            if (due > 0) {
                summary.add(tr(
                        "Parts: %s. The models are scripted, and time is virtual.",
                        parts.isEmpty() ? tr("the reference") : PartUnderTest.describe(parts, ", ")));
                System.out.println(summary.get(0));
            }
            var printer = new FindingPrinter(contracts, replayOptions(), runs == 1);
            Exam.Result result = new Exam(parts, printer, heartbeat).run(seed, due);
            List<Lab<?>> failedContracts = checkContracts(submission, result, contracts);
            List<Lab<?>> unjudged = contracts.withoutVerdict();
            boolean passed = !result.failed()
                    && failedContracts.isEmpty()
                    && submission.rejected().isEmpty();
            if (passed) {
                printCounts(result);
                say(
                        summary,
                        List.of(tr(
                                "All %d invariants held in %s from seed %d.",
                                Invariant.values().length, Wording.runs(runs), seed)));
                say(summary, ExamScope.ofUncaughtNaive(naiveLabs));
            }
            boolean noVerdict = passed && !unjudged.isEmpty();
            if (mine) {
                System.out.println();
                say(summary, new ExamScope(submission, result, runs, failedContracts, unjudged, work).lines());
            }
            if (mine && !noVerdict) {
                summary.add(conclude(passed, submission, result));
            }
            if (page.isPresent()) {
                page.get()
                        .write(new ExamPage(work, contracts, replayOptions())
                                .of(summary, submission, result, failedContracts));
            }
            if (noVerdict) {
                throw new UsageException(tr("the exam has no verdict, as a core rule cannot run here"));
            }
            return passed ? 0 : 1;
        }
    }

    /** Prints the lines, and keeps them for the page. */
    private static void say(List<String> summary, List<String> lines) {
        lines.forEach(System.out::println);
        summary.addAll(lines);
    }

    private List<Lab<?>> naiveLabs() {
        var all = new ArrayList<Lab<?>>();
        for (String name : naive) {
            List<Lab<?>> labs = Names.labs(name).stream()
                    .filter(lab -> lab.slot().isPresent())
                    .toList();
            if (labs.isEmpty()) {
                throw new UsageException(tr(
                        "%s is not a replaceable part. Choose from: %s",
                        name, Wording.names(PartVersions.replaceable())));
            }
            all.addAll(labs);
        }
        return all.stream().distinct().toList();
    }

    private static Submission submission(Work work, List<Lab<?>> naiveLabs, Heartbeat heartbeat) {
        if (PartVersions.replaceable().stream().noneMatch(work::started)) {
            // Submission.of will say that it found no part, which needs a reason if the learner has started a lab.
            ExamScope.startedButNotRun(work).forEach(System.err::println);
        }
        Submission submission = Submission.of(work, naiveLabs, heartbeat);
        submission.rejected().forEach((lab, reason) -> {
            System.out.println(Style.RED.of(tr("Not taken: your %s", lab.name())));
            System.out.println(Text.plain(reason).indent(2));
        });
        return submission;
    }

    private String replayOptions() {
        return (mine ? " --mine" : "")
                + naive.stream().map(name -> " --naive " + name).collect(Collectors.joining());
    }

    /** The runs cannot show every fault, so a part that they did not blame must still keep its lab's core rules. */
    private static List<Lab<?>> checkContracts(Submission submission, Exam.Result result, ContractCheck contracts) {
        var failed = new ArrayList<Lab<?>>();
        for (PartUnderTest part : submission.parts()) {
            if (!result.atFault().contains(part) && contracts.fails(part.lab)) {
                failed.add(part.lab);
                System.out.println("\n" + Style.RED.of(tr("Fails its contract: %s", part)));
                contracts.brokenRules(part.lab).forEach(line -> System.out.println("  " + line));
            }
        }
        return failed;
    }

    private static void printCounts(Exam.Result result) {
        var table = new Table();
        result.counts().forEach((kind, times) -> {
            if (kind != Kind.TURN_END) {
                table.row(Text.format("%,9d", times), kind.plural());
            }
        });
        System.out.println("\n" + table + "\n");
        for (Invariant invariant : Invariant.values()) {
            System.out.println("  " + Style.GREEN.of(tr("held")) + "  " + invariant.description());
        }
        System.out.println();
    }

    /** Prints the exam's result, and returns that line. */
    private String conclude(boolean passed, Submission submission, Exam.Result result) {
        int taken = submission.parts().size();
        long called =
                submission.parts().stream().filter(result.called()::contains).count();
        if (!passed) {
            if (html.isEmpty()) {
                System.out.println(Style.DIM.of(tr("To show this to a teacher, add --html exam.html")));
            }
            return print(Style.RED::of, tr("The exam is not passed."));
        }
        return called == taken && taken > 0
                ? print(
                        Style.GREEN::of,
                        tr(
                                "The exam is passed in %s, with your parts for %d of the %d labs that it takes.",
                                Wording.runs(runs),
                                called,
                                PartVersions.replaceable().size()))
                : print(
                        UnaryOperator.identity(),
                        tr(
                                "The exam is not complete: the agent called %d of your %d parts. Try more runs.",
                                called, taken));
    }

    private static String print(UnaryOperator<String> style, String line) {
        System.out.println("\n" + style.apply(line));
        return line;
    }
}
