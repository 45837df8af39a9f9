//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch01.retrybackoff.RetryBackoffLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Backoff;
import freyalab.proxy.RetryPolicy;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Fails a thousand clients at one moment, and draws when they come back to a simulated server.")
public class RetryStorm extends Experiment {
    private static final int CLIENTS = 1_000;
    private static final int CAPACITY = 50;
    private static final int SLOT_MILLIS = 100;
    private static final int SLOTS_DRAWN = 80;
    private static final int MAX_RETRIES = 10;

    @Option(names = "--retries", description = "Retries of each client, from 1 to 10 (default: 5).")
    int retries = 5;

    record Setup(int clients, int capacity, int slotMillis, int retries) {}

    record Slot(long millis, int requests) {}

    record Run(String version, int answered, int requests, int peak, List<Slot> slots) {}

    private record Retry(Backoff client, int made, Duration at) {}

    public static void main(String[] args) {
        launch(new RetryStorm(), args);
    }

    @Override
    protected void run(Report report) {
        require(retries >= 1 && retries <= MAX_RETRIES, "--retries takes 1 to 10");
        List<Run> runs = versionsWith(RetryBackoffLab.LAB, "NoJitter").stream()
                .map(this::simulate)
                .toList();
        report.data("setup", new Setup(CLIENTS, CAPACITY, SLOT_MILLIS, retries));
        report.data("runs", runs);

        report.line(
                "%d clients fail at once. A simulated server answers %d requests in each %d ms.",
                CLIENTS, CAPACITY, SLOT_MILLIS);
        report.heading("Requests in the first 8 s (▁ is all that the server can take, or less)");
        var strips = new Table();
        var totals = new Table("version", "answered", "gave up", "requests", "most in 100 ms");
        for (Run run : runs) {
            strips.row(run.version(), strip(run));
            totals.row(run.version(), run.answered(), CLIENTS - run.answered(), run.requests(), run.peak());
        }
        report.table(strips);
        report.heading("In all (NoJitter doubles the pause, with no random part)");
        report.table(totals);
        report.next("./lab run RetryStorm --retries 2", "./lab start retry-backoff");
    }

    private Run simulate(Version<Backoff> version) {
        var seeds = new Random(1);
        var due = new PriorityQueue<>(Comparator.comparing(Retry::at));
        for (int i = 0; i < CLIENTS; i++) {
            Backoff client = version.create(retries, RetryPolicy.DEFAULT_BUDGET, new Random(seeds.nextLong()));
            fail(new Retry(client, 0, Duration.ZERO), due);
        }
        var load = new TreeMap<Long, Integer>();
        int answered = 0;
        while (!due.isEmpty()) {
            Retry retry = due.remove();
            if (load.merge(retry.at().toMillis() / SLOT_MILLIS * SLOT_MILLIS, 1, Integer::sum) <= CAPACITY) {
                answered++;
            } else if (retry.made() < MAX_RETRIES) {
                fail(retry, due);
            }
        }
        var counts = load.values().stream().mapToInt(Integer::intValue).summaryStatistics();
        List<Slot> slots = load.entrySet().stream()
                .map(slot -> new Slot(slot.getKey(), slot.getValue()))
                .toList();
        return new Run(version.name(), answered, (int) counts.getSum(), Math.max(0, counts.getMax()), slots);
    }

    private static void fail(Retry last, PriorityQueue<Retry> due) {
        last.client()
                .waitAfter(new ModelException(ErrorKind.UNAVAILABLE, "overloaded"), last.made(), last.at())
                .ifPresent(wait -> due.add(
                        new Retry(last.client(), last.made() + 1, last.at().plus(wait))));
    }

    private static String strip(Run run) {
        char[] strip = "·".repeat(SLOTS_DRAWN).toCharArray();
        for (Slot slot : run.slots()) {
            if (slot.millis() >= 0 && slot.millis() < SLOTS_DRAWN * SLOT_MILLIS) {
                int level = slot.requests() <= CAPACITY ? 0 : 1 + Math.min(6, slot.requests() * 7 / CLIENTS);
                strip[(int) (slot.millis() / SLOT_MILLIS)] = "▁▂▃▄▅▆▇█".charAt(level);
            }
        }
        return new String(strip);
    }
}
