package freyalab.ch00.sampling;

import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.token.NgramModel;
import freyalab.token.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The five likeliest tokens after a prompt, and the chances that samplers give them. */
public final class TokenChances {
    /** The chances of the candidates, in their order, and then of all other tokens together. Empty if they are NaN. */
    public record Point(double temperature, int topK, double topP, List<Double> chances) {}

    public record Sweep(String version, List<Point> points) {}

    private final NgramModel model;
    private final double[] logits;
    private final List<Integer> top;

    public TokenChances(NgramModel model, String prompt) {
        this.model = model;
        this.logits = model.logits(prompt);
        this.top = IntStream.range(0, logits.length)
                .boxed()
                .sorted(Comparator.comparingDouble(token -> -logits[token]))
                .limit(5)
                .toList();
    }

    public List<String> candidates() {
        return top.stream().map(model::label).toList();
    }

    /** Temperatures from 0 to 2 in steps of 0.1, under three values of top-k and four of top-p. */
    public Sweep sweep(Version<Sampler> version) {
        var points = new ArrayList<Point>();
        for (int topK : List.of(0, 2, 4)) {
            for (double topP : List.of(1.0, 0.9, 0.8, 0.6)) {
                for (int tenths = 0; tenths <= 20; tenths++) {
                    var settings = new Sampling(tenths / 10.0, topK, topP, 0, 0);
                    points.add(new Point(settings.temperature(), topK, topP, chances(version, settings)));
                }
            }
        }
        return new Sweep(version.name(), points);
    }

    /** A row for each candidate and a column for each version. */
    public Table bars(List<Version<Sampler>> versions, Sampling settings) {
        var table = new Table().row(row("", versions.stream().map(Version::name)));
        for (int rank : IntStream.rangeClosed(0, top.size()).toArray()) {
            String label = rank < top.size() ? Text.quote(model.label(top.get(rank))) : "all others";
            table.row(row(label, versions.stream().map(version -> bar(chances(version, settings), rank))));
        }
        return table;
    }

    private List<Double> chances(Version<Sampler> version, Sampling settings) {
        double[] all = version.create(settings, new Random(0)).probabilities(logits.clone(), List.of());
        if (!Arrays.stream(all).allMatch(Double::isFinite)) {
            return List.of();
        }
        double others = IntStream.range(0, all.length)
                .filter(token -> !top.contains(token))
                .mapToDouble(token -> all[token])
                .sum();
        return Stream.concat(top.stream().map(token -> all[token]), Stream.of(others))
                .toList();
    }

    private static String bar(List<Double> chances, int rank) {
        return chances.isEmpty()
                ? "NaN"
                : Text.format("%5.1f %% %-20s", 100 * chances.get(rank), Text.bar(chances.get(rank), 1, 20));
    }

    private static List<String> row(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }
}
