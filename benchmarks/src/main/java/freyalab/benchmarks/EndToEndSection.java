package freyalab.benchmarks;

import static java.util.Objects.requireNonNull;

import freyalab.benchmarks.jmh.EndToEnd;
import freyalab.benchmarks.wire.StreamShape;
import freyalab.config.Endpoint.Protocol;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Our client beside the peers, and beside the cost of only reading the bytes. */
record EndToEndSection(Jmh jmh) implements Section {
    /** With four streams, each read in four ways, this takes about seven minutes. */
    private static final Jmh.Effort EFFORT = new Jmh.Effort(2, 5, 4);

    /** How many times as long as ours a peer should take. */
    record Target(double required, double goal) {
        String judge(double ratio) {
            return Text.format("%.1f× %s, goal %.1f× %s", required, word(ratio >= required), goal, word(ratio >= goal));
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
        return Stream.of(StreamShape.values()).map(StreamShape::benchmark).toList();
    }

    @Override
    public String run(List<String> chosen) {
        return Stream.of(StreamShape.values())
                .filter(shape -> chosen.contains(shape.benchmark()))
                .map(this::measure)
                .collect(Collectors.joining("\n\n"));
    }

    private String measure(StreamShape shape) {
        String name = shape.benchmark();
        List<String> variants = shape.protocol().equals(Protocol.ANTHROPIC)
                ? List.of("bytes-only", "freya", "langchain4j-anthropic", "anthropic-java")
                : List.of("bytes-only", "freya", "langchain4j", "openai-java");
        var parameters = Map.of("shape", List.of(shape.name()), "variant", variants);
        String table = table(jmh.run(name, EndToEnd.class, EFFORT, parameters));
        return Text.format("End to end over loopback, %s, for each of %,d events\n%s", name, EndToEnd.EVENTS, table);
    }

    static String table(Map<String, Score> scores) {
        Score ours = requireNonNull(scores.get("freya"));
        var table = new Table("client", "µs", "CPU µs", "bytes allocated", "time ÷ ours", "target");
        scores.forEach((variant, score) -> {
            double ratio = score.timesAsLongAs(ours);
            List<String> ends =
                    switch (variant) {
                        case "langchain4j" -> List.of(Peers.LANGCHAIN4J, new Target(2.5, 4).judge(ratio));
                        case "openai-java" -> List.of(Peers.OPENAI_JAVA, new Target(5, 8).judge(ratio));
                        case "langchain4j-anthropic" -> List.of(Peers.LANGCHAIN4J, new Target(1, 2).judge(ratio));
                        case "anthropic-java" -> List.of(Peers.ANTHROPIC_JAVA, new Target(1, 2).judge(ratio));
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
