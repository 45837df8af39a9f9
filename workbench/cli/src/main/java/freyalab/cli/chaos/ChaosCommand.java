package freyalab.cli.chaos;

import freyalab.cli.Names;
import freyalab.cli.Style;
import freyalab.cli.chaos.Journal.Kind;
import freyalab.cli.chaos.Shrinker.Failure;
import freyalab.kit.agent.Lineup;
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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "chaos", description = "Run the whole agent through seeded storms of faults.")
public final class ChaosCommand implements Callable<Integer> {
    private static final int DEFAULT_RUNS = 300;
    private static final int JOURNAL_LINES = 20;

    @Option(names = "--seed", paramLabel = "N", description = "The first run's seed; each next run adds 1. Default: 1.")
    long seed = 1;

    @Option(names = "--runs", paramLabel = "N", description = "How many runs. Default: " + DEFAULT_RUNS + ".")
    @Nullable
    Integer runs;

    @Option(names = "--mine", description = "The final exam: run on your own parts from work/.")
    boolean mine;

    @Option(names = "--naive", paramLabel = "LAB", description = "Swap in this lab's naive part. May be repeated.")
    List<String> naive = new ArrayList<>();

    @Option(names = "--steps", paramLabel = "N", split = ",", description = "Replay only these steps of one seed.")
    List<Integer> steps = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        int count = runs != null ? runs : steps.isEmpty() ? DEFAULT_RUNS : 1;
        checkUsage(count);
        Lineup lineup = lineup();
        System.out.println("Parts: " + describe(lineup) + ". The models are scripted, and time is virtual.");
        Map<Kind, Integer> tally = new EnumMap<>(Kind.class);
        try (var referee = new Referee(lineup::fill, Referee.PATIENCE)) {
            for (int run = 0; run < count; run++) {
                Schedule whole = Schedule.of(seed + run);
                Schedule schedule = steps.isEmpty() ? whole : whole.only(steps);
                var played = new Failure(schedule, referee.play(schedule));
                if (played.journal().violation().isPresent()) {
                    printFailure(steps.isEmpty() ? Shrinker.shrink(played, referee) : played, whole.size());
                    return 1;
                }
                if (count == 1) {
                    printRun(schedule, played.journal(), Integer.MAX_VALUE);
                }
                played.journal().entries().forEach(entry -> tally.merge(entry.kind(), 1, Integer::sum));
                if (run % 1000 == 999 && run + 1 < count) {
                    System.err.println(Text.format("%,d of %,d runs have held", run + 1, count));
                }
            }
        }
        printSuccess(count, tally, lineup);
        return 0;
    }

    private void checkUsage(int count) {
        if (count < 1) {
            throw new UsageException("--runs must be at least 1");
        }
        if (!steps.isEmpty() && count > 1) {
            throw new UsageException("--steps replays one run, so leave --runs out");
        }
        List<Integer> known = Schedule.of(seed).numbers();
        if (!known.containsAll(steps)) {
            throw new UsageException("seed " + seed + " has steps 1 to " + known.size());
        }
    }

    private Lineup lineup() {
        Lineup lineup = mine ? Lineup.mine(Work.current()) : Lineup.REFERENCE;
        for (String name : naive) {
            List<Lab<?>> labs = Names.labs(name).stream()
                    .filter(lab -> lab.slot().isPresent())
                    .toList();
            if (labs.isEmpty()) {
                throw new UsageException(
                        name + " is not a replaceable part. Choose from: " + names(Lineup.replaceable()));
            }
            for (Lab<?> lab : labs) {
                lineup = lineup.with(lab, Role.NAIVE, Work.current());
            }
        }
        return lineup;
    }

    private static String describe(Lineup lineup) {
        String replaced = lineup.replaced().stream()
                .map(lab -> (lineup.role(lab) == Role.MINE ? "your " : "the naive ") + lab.name())
                .collect(Collectors.joining(", "));
        return replaced.isEmpty() ? "the reference" : replaced;
    }

    private void printFailure(Failure failure, int allSteps) {
        Schedule schedule = failure.schedule();
        System.out.println("\n" + Style.RED.of("Broken: " + failure.violation().invariant().promise));
        System.out.println("  " + Text.plain(Text.shorten(failure.violation().evidence(), 400)));
        System.out.println(Text.format("\nIt takes %d of the seed's %d steps.", schedule.size(), allSteps));
        printRun(schedule, failure.journal(), JOURNAL_LINES);
        String numbers = schedule.numbers().stream().map(String::valueOf).collect(Collectors.joining(","));
        String swaps = naive.stream().map(name -> " --naive " + name).collect(Collectors.joining());
        System.out.println("\nReplay it:\n  ./lab chaos --seed " + schedule.seed() + " --steps " + numbers
                + (mine ? " --mine" : "") + swaps);
    }

    private static void printRun(Schedule schedule, Journal journal, int maxLines) {
        System.out.println("\nThe schedule of seed " + schedule.seed() + ":\n" + schedule.story());
        List<Journal.Entry> entries = journal.entries();
        System.out.println(entries.size() > maxLines ? "\nWhat happened last:" : "\nWhat happened:");
        for (Journal.Entry entry : entries.subList(Math.max(0, entries.size() - maxLines), entries.size())) {
            System.out.println(Text.format("%4d: %s", entry.step(), Text.plain(Text.shorten(entry.text(), 110))));
        }
    }

    private void printSuccess(int count, Map<Kind, Integer> tally, Lineup lineup) {
        var table = new Table();
        tally.remove(Kind.ENDING);
        tally.forEach((kind, times) -> table.row(Text.format("%,9d", times), kind.plural));
        System.out.println("\n" + table + "\n");
        for (Invariant invariant : Invariant.values()) {
            System.out.println("  " + Style.GREEN.of("held") + "  " + invariant.promise);
        }
        System.out.println(Text.format(
                "\nAll %d invariants held in %,d %s from seed %d.",
                Invariant.values().length, count, count == 1 ? "run" : "runs", seed));
        List<Lab<?>> borrowed = Lineup.replaceable().stream()
                .filter(lab -> lineup.role(lab) != Role.MINE)
                .toList();
        if (mine && !borrowed.isEmpty()) {
            System.out.println("Not yours yet, and so not examined: " + names(borrowed) + ".");
        }
    }

    private static String names(List<Lab<?>> labs) {
        return labs.stream().map(Lab::name).collect(Collectors.joining(", "));
    }
}
