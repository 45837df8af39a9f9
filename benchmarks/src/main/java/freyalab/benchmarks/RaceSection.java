package freyalab.benchmarks;

import static java.util.Objects.requireNonNull;

import freyalab.benchmarks.jmh.EndToEnd;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Our client beside the peers and the floor. */
record RaceSection(Jmh jmh) implements Section {
    private static final String PLAIN = "plain-stream";
    private static final String PADDED = "padded-stream";

    /** How many times as long as ours a peer should take. */
    record Target(int required, int goal) {
        String judge(double ratio) {
            return Text.format("%d× %s, goal %d× %s", required, word(ratio >= required), goal, word(ratio >= goal));
        }

        static String word(boolean met) {
            return met ? "met" : "MISSED";
        }
    }

    @Override
    public String name() {
        return "end-to-end";
    }

    @Override
    public List<String> members() {
        return List.of(PLAIN, PADDED);
    }

    @Override
    public String run(List<String> chosen) {
        return chosen.stream().map(this::race).collect(Collectors.joining("\n\n"));
    }

    private String race(String stream) {
        Class<?> benchmark = stream.equals(PLAIN) ? EndToEnd.class : EndToEnd.Padded.class;
        String table = table(jmh.run(stream, benchmark, new Jmh.Effort(3, 6, 5)));
        return Text.format("End to end over loopback, %s, for each of %,d events\n%s", stream, EndToEnd.EVENTS, table);
    }

    static String table(Map<String, Score> scores) {
        Score ours = requireNonNull(scores.get("freya"));
        var table = new Table("client", "µs", "CPU µs", "bytes allocated", "time ÷ ours", "target");
        scores.forEach((variant, score) -> {
            double ratio = score.timesAsLongAs(ours);
            List<String> ends =
                    switch (variant) {
                        case "langchain4j" -> List.of(Peers.LANGCHAIN4J, new Target(2, 3).judge(ratio));
                        case "openai-java" -> List.of(Peers.OPENAI_JAVA, new Target(5, 8).judge(ratio));
                        case "freya" -> List.of("Freya Lab", "");
                        default -> List.of("only reading the bytes", "");
                    };
            table.row(
                    ends.get(0),
                    score.time(),
                    Score.round(score.cpuMicros()),
                    score.allocated(),
                    Text.format("%.2f×", ratio),
                    ends.get(1));
        });
        return table.toString();
    }
}
