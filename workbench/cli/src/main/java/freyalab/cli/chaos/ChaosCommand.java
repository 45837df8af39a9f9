package freyalab.cli.chaos;

import freyalab.cli.Names;
import freyalab.cli.Style;
import freyalab.cli.chaos.RunLog.Kind;
import freyalab.cli.chaos.Shrinker.Failure;
import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version.Role;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "chaos", description = "Run the whole agent through random, repeatable mixes of faults.")
public final class ChaosCommand implements Callable<Integer> {
    private static final int LOG_LINES = 20;

    @Option(names = "--seed", paramLabel = "N", description = "The first run's seed; each next run adds 1. Default: 1.")
    long seed = 1;

    @Option(names = "--runs", paramLabel = "N", description = "How many runs. Default: ${DEFAULT-VALUE}.")
    int runs = 300;

    @Option(names = "--mine", description = "The final exam: run on your own parts from work/.")
    boolean mine;

    @Option(names = "--naive", paramLabel = "LAB", description = "Swap in this lab's naive part. May be repeated.")
    List<String> naive = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1) {
            throw new UsageException("--runs must be at least 1");
        }
        PartVersions versions = versions();
        System.out.println("Parts: " + describe(versions) + ". The models are scripted, and time is virtual.");
        Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
        try (var runner = new ScheduleRunner(versions::fill)) {
            for (int run = 0; run < runs; run++) {
                Schedule schedule = Schedule.of(seed + run);
                var result = new Failure(schedule, runner.run(schedule));
                if (result.log().violation().isPresent()) {
                    printMyScope(versions);
                    printFailure(Shrinker.shrink(result, runner), schedule.size());
                    return 1;
                }
                if (runs == 1) {
                    System.out.println("\nThe steps of seed " + seed + ":");
                    printRun(schedule, result.log(), Integer.MAX_VALUE);
                }
                result.log().entries().forEach(entry -> counts.merge(entry.kind(), 1, Integer::sum));
                if (run % 1000 == 999 && run + 1 < runs) {
                    System.err.println(Text.format("%,d of %,d runs have held", run + 1, runs));
                }
            }
        }
        printSuccess(counts, versions);
        return 0;
    }

    private PartVersions versions() {
        PartVersions versions = mine ? myVersions() : PartVersions.REFERENCE;
        for (String name : naive) {
            List<Lab<?>> labs = Names.labs(name).stream()
                    .filter(lab -> lab.slot().isPresent())
                    .toList();
            if (labs.isEmpty()) {
                throw new UsageException(name + " is not a replaceable part. Choose from: "
                        + ExamScope.names(PartVersions.replaceable()));
            }
            for (Lab<?> lab : labs) {
                versions = versions.with(lab, Role.NAIVE, Work.current());
            }
        }
        return versions;
    }

    private static PartVersions myVersions() {
        Work work = Work.current();
        if (PartVersions.replaceable().stream().noneMatch(work::started)) {
            // PartVersions.mine will say that it found no part, which needs a reason if the learner has started a lab.
            ExamScope.startedButNotRun(work).forEach(System.err::println);
        }
        return PartVersions.mine(work);
    }

    private static String describe(PartVersions versions) {
        String replaced = versions.replaced().stream()
                .map(lab -> (versions.role(lab) == Role.MINE ? "your " : "the naive ") + lab.name())
                .collect(Collectors.joining(", "));
        return replaced.isEmpty() ? "the reference" : replaced;
    }

    private void printFailure(Failure failure, int allSteps) {
        Schedule schedule = failure.schedule();
        System.out.println("\n" + Style.RED.of("Broken: " + failure.violation().invariant().description));
        System.out.println("  " + Text.plain(Text.shorten(failure.violation().evidence(), 400)));
        System.out.println(
                Text.format("\nSeed %d has %d steps, shrunk to %d:", schedule.seed(), allSteps, schedule.size()));
        printRun(schedule, failure.log(), LOG_LINES);
        String swaps = naive.stream().map(name -> " --naive " + name).collect(Collectors.joining());
        System.out.println("\nReplay it:\n  ./lab chaos --seed " + schedule.seed() + " --runs 1"
                + (mine ? " --mine" : "") + swaps);
    }

    private static void printRun(Schedule schedule, RunLog log, int maxLines) {
        System.out.println(schedule.description());
        List<RunLog.Entry> entries = log.entries();
        System.out.println(entries.size() > maxLines ? "\nWhat happened last:" : "\nWhat happened:");
        for (RunLog.Entry entry : entries.subList(Math.max(0, entries.size() - maxLines), entries.size())) {
            System.out.println(Text.format("%4d: %s", entry.step(), Text.plain(Text.shorten(entry.text(), 110))));
        }
    }

    private void printSuccess(Map<Kind, Integer> counts, PartVersions versions) {
        var table = new Table();
        counts.remove(Kind.TURN_END);
        counts.forEach((kind, times) -> table.row(Text.format("%,9d", times), kind.plural));
        System.out.println("\n" + table + "\n");
        for (Invariant invariant : Invariant.values()) {
            System.out.println("  " + Style.GREEN.of("held") + "  " + invariant.description);
        }
        System.out.println(Text.format(
                "\nAll %d invariants held in %,d %s from seed %d.",
                Invariant.values().length, runs, runs == 1 ? "run" : "runs", seed));
        printMyScope(versions);
        ExamScope.ofUncaughtNaive(versions).forEach(System.out::println);
    }

    private void printMyScope(PartVersions versions) {
        if (mine) {
            System.out.println();
            ExamScope.ofMine(versions, Work.current()).forEach(System.out::println);
        }
    }
}
