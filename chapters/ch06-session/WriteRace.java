//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch06.lostupdate.Locks;
import freyalab.ch06.lostupdate.LostUpdateLab;
import freyalab.ch06.lostupdate.Transcripts;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.session.MemoryStorage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Appends to one session from several threads, and counts appended against stored.")
public class WriteRace extends Experiment {
    private static final String SESSION = "trip";

    @Option(names = "--writers", description = "The most threads to try, 1 to 16 (default: 4).")
    int writers = 4;

    @Option(names = "--messages", description = "Appends by each thread, 1 to 1,000 (default: 200).")
    int messages = 200;

    /** The action is "reads", "waits" or "writes", and {@code stored} is the session just after it. */
    record Step(String writer, String action, List<String> stored) {}

    record Count(int writers, int appended, int stored, int lost) {}

    /** @param lost the writers of the staged race whose message is missing at its end */
    record Run(String version, List<Step> staged, List<String> lost, List<Count> free) {}

    public static void main(String[] args) {
        launch(new WriteRace(), args);
    }

    @Override
    protected void run(Report report) {
        require(writers >= 1 && writers <= 16, "--writers takes 1 to 16");
        require(messages >= 1 && messages <= 1_000, "--messages takes 1 to 1,000");
        var runs = new ArrayList<Run>();
        for (Version<Locks> version : versions(LostUpdateLab.LAB)) {
            var counts = IntStream.rangeClosed(1, writers).mapToObj(threads -> free(version, threads));
            List<Step> staged = staged(version);
            var lost = new ArrayList<>(List.of("A", "B"));
            lost.removeAll(staged.get(staged.size() - 1).stored());
            runs.add(new Run(version.name(), staged, lost, counts.toList()));
        }
        report.data("messagesEach", messages);
        report.data("runs", runs);

        var totals = new Table("version", "threads", "appended", "stored", "");
        for (Run run : runs) {
            report.heading(run.version() + ", staged: B arrives between A's read and A's write");
            var steps = new Table("", "the session holds");
            run.staged().forEach(step -> steps.row(step.writer() + " " + step.action(), step.stored()));
            report.table(steps);
            for (Count count : run.free()) {
                String kept = Text.bar(count.stored(), count.appended(), 30);
                totals.row(run.version(), count.writers(), count.appended(), count.stored(), kept);
            }
        }
        report.heading("Running free, in memory: each thread pauses briefly between read and write");
        report.table(totals);
        report.line("No append threw. What is lost here differs from run to run.");
        report.next("./lab run WriteRace --writers 16", "./lab start lost-update");
    }

    private static List<Step> staged(Version<Locks> version) {
        var session = new Transcripts(version.create(new MemoryStorage()));
        List<Step> steps = new ArrayList<>();
        Racer a = Racer.pausing(pause -> session.append(SESSION, "A", read -> pause.run()));
        a.getsThrough();
        steps.add(new Step("A", "reads", session.of(SESSION)));
        Racer b = Racer.pausing(pause -> session.append(SESSION, "B", read -> pause.run()));
        boolean overlapped = b.getsThrough();
        steps.add(new Step("B", overlapped ? "reads" : "waits", session.of(SESSION)));
        Racer.finishAll(a);
        steps.add(new Step("A", "writes", session.of(SESSION)));
        if (!overlapped && b.getsThrough()) {
            steps.add(new Step("B", "reads", session.of(SESSION)));
        }
        Racer.finishAll(b);
        steps.add(new Step("B", "writes", session.of(SESSION)));
        return steps;
    }

    private Count free(Version<Locks> version, int threads) {
        var session = new Transcripts(version.create(new MemoryStorage()));
        Racer.finishAll(IntStream.range(0, threads)
                .mapToObj(thread -> Racer.pausing(waitForStart -> {
                    waitForStart.run();
                    for (int i = 0; i < messages; i++) {
                        session.append(SESSION, thread + ":" + i, read -> LockSupport.parkNanos(1));
                    }
                }))
                .toArray(Racer[]::new));
        int appended = threads * messages;
        int stored = session.of(SESSION).size();
        return new Count(threads, appended, stored, appended - stored);
    }
}
