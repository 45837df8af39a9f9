package freyalab.benchmarks;

import static java.util.Objects.requireNonNull;

import freyalab.benchmarks.jmh.Appending;
import freyalab.benchmarks.jmh.ThoughtFiltering;
import freyalab.ch06.tornwrite.TornWriteLab;
import freyalab.ch08.thoughtfilter.ThoughtFilterLab;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.util.List;
import java.util.Map;

/** What correctness costs: a lab's naive version beside its reference, and the learner's if they ask. */
record LabSection(Jmh jmh, Work work, boolean mine) implements Section {
    private record Entry(Lab<?> lab, Class<?> benchmark, String unit) {}

    /** Only labs whose two versions differ in time by more than the noise. */
    private static final List<Entry> ENTRIES = List.of(
            new Entry(ThoughtFilterLab.LAB, ThoughtFiltering.class, "chunk"),
            new Entry(TornWriteLab.LAB, Appending.class, "append"));

    @Override
    public String name() {
        return "labs";
    }

    @Override
    public List<String> members() {
        return ENTRIES.stream().map(entry -> entry.lab().id()).toList();
    }

    /** Checks before the run, which takes minutes, that the learner has something to measure. */
    void requireWork(List<String> chosen) {
        if (chosen.isEmpty()) {
            throw new UsageException("--mine goes only with " + String.join(", ", members()));
        }
        List<Entry> started = entries(chosen).stream()
                .filter(entry -> work.started(entry.lab()))
                .toList();
        if (started.isEmpty()) {
            throw new UsageException(
                    "--mine found no version of yours; begin with ./lab start and one of " + String.join(", ", chosen));
        }
        var compiler = new LearnerCompiler();
        for (Entry entry : started) {
            try {
                compiler.load(entry.lab(), work.file(entry.lab()));
            } catch (RejectedException e) {
                throw new UsageException("your " + entry.lab().id() + " cannot run. " + e.getMessage());
            }
        }
    }

    @Override
    public String run(List<String> chosen) {
        var table = new Table("lab", "for each", "version", "µs", "bytes allocated", "time ÷ naive");
        for (Entry entry : entries(chosen)) {
            Map<String, Score> scores = measure(entry);
            Score naive = requireNonNull(scores.get("naive"));
            scores.forEach((version, score) -> table.row(
                    version.equals("naive") ? entry.lab().name() : "",
                    version.equals("naive") ? entry.unit() : "",
                    version,
                    score.time(),
                    score.allocated(),
                    Text.format("%.2f×", score.timesAsLongAs(naive))));
        }
        return "What correctness costs, on input that the naive version gets right\n" + table;
    }

    private Map<String, Score> measure(Entry entry) {
        List<String> versions = mine && work.started(entry.lab())
                ? List.of("naive", "reference", "mine")
                : List.of("naive", "reference");
        return jmh.run(entry.lab().name(), entry.benchmark(), new Jmh.Effort(1, 3, 5), Map.of("variant", versions));
    }

    private static List<Entry> entries(List<String> chosen) {
        return ENTRIES.stream()
                .filter(entry -> chosen.contains(entry.lab().id()))
                .toList();
    }
}
