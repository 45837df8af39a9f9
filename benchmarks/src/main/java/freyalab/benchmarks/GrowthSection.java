package freyalab.benchmarks;

import static java.util.Objects.requireNonNull;

import freyalab.benchmarks.jmh.HistoryLength;
import freyalab.benchmarks.jmh.SessionCount;
import freyalab.benchmarks.jmh.StreamGrowth;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.Map;

/** Whether the cost grows no faster than the job. */
record GrowthSection(Jmh jmh) implements Section {
    private static final int LIMIT = 12;

    /** @param effort the more code a job runs, the longer the compiler needs, and the more two JVMs differ */
    private record Entry(String name, Class<?> benchmark, Jmh.Effort effort) {}

    private static final List<Entry> ENTRIES = List.of(
            new Entry("huge-event", StreamGrowth.HugeEvent.class, new Jmh.Effort(1, 3, 5)),
            new Entry("angle-brackets", StreamGrowth.AngleBrackets.class, new Jmh.Effort(1, 3, 5)),
            new Entry("history-length", HistoryLength.class, new Jmh.Effort(3, 15, 5)),
            new Entry("session-count", SessionCount.class, new Jmh.Effort(1, 6, 5)));

    @Override
    public String name() {
        return "growth";
    }

    @Override
    public List<String> members() {
        return ENTRIES.stream().map(Entry::name).toList();
    }

    @Override
    public String run(List<String> chosen) {
        var table = new Table("job", "usual µs", "tenfold µs", "allocation", "time", "target");
        for (Entry entry :
                ENTRIES.stream().filter(each -> chosen.contains(each.name())).toList()) {
            Map<String, Score> scores = jmh.run(entry.name(), entry.benchmark(), entry.effort(), Map.of());
            Score usual = requireNonNull(scores.get("usual"));
            Score tenfold = requireNonNull(scores.get("tenfold"));
            double ratio = tenfold.timesAsLongAs(usual);
            table.row(
                    entry.name(),
                    usual.time(),
                    tenfold.time(),
                    Text.format("%.1f×", tenfold.bytes() / usual.bytes()),
                    Text.format("%.1f×", ratio),
                    LIMIT + "× " + EndToEndSection.Target.word(ratio <= LIMIT));
        }
        return "Growth at ten times the size\n" + table;
    }
}
