//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.quote;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.ch00.sampling.NgramModel;
import freyalab.ch00.sampling.Sampler;
import freyalab.ch00.sampling.SamplingLab;
import freyalab.ch00.tokencount.Tokens;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import freyalab.token.Sampling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Trains a tiny language model, and shows how temperature, top-k and top-p steer its next token.")
public class NextToken extends Experiment {
    private static final String TRAINING_TEXT =
            " The agent reads the question. The agent calls a tool. The tool returns"
                    + " a result. The agent reads the result. The agent calls the model. The model writes one token. The agent"
                    + " reads the mail. The agent waits for the user. The user asks a question. The agent reads a file. The"
                    + " agent calls a tool again. The agent writes the answer. The agent waits. The agent reads the clock.";

    @Option(names = "--file", description = "A UTF-8 text to train on, up to 64 KiB.")
    @Nullable
    Path file;

    @Option(names = "--prompt", description = "The text to go on from (default: \" The agent\").")
    String prompt = " The agent";

    @Option(names = "--temperature", description = "Adds a run with this temperature, or with the default of 1.")
    double temperature = 1;

    @Option(names = "--top-k", description = "Adds a run with this top-k (0 is off).")
    int topK;

    @Option(names = "--top-p", description = "Adds a run with this top-p (1 is off).")
    double topP = 1;

    @Option(names = "--seed", description = "Seeds the draws (default: 7).")
    long seed = 7;

    /** The chances of the candidates, in their order, and then of all other tokens together. Empty if they are NaN. */
    record Point(double temperature, int topK, double topP, List<Double> chances) {}

    record Sweep(String version, List<Point> points) {}

    public static void main(String[] args) {
        launch(new NextToken(), args);
    }

    @Override
    protected void run(Report report) {
        require(
                temperature >= 0 && temperature <= 100 && topK >= 0 && topP > 0 && topP <= 1,
                "--temperature takes 0 to 100, --top-k 0 or more, and --top-p above 0 and up to 1");
        var tokens = new Tokens(EncodingType.CL100K_BASE);
        List<Integer> text = tokens.of(file == null ? TRAINING_TEXT : TextFiles.read(file, 64 << 10));
        require(!text.isEmpty(), "there is no text to train on");
        List<Integer> vocabulary = text.stream().distinct().toList();
        var model = new NgramModel(text.stream().map(vocabulary::indexOf).toList());
        List<Integer> context =
                tokens.of(prompt).stream().map(vocabulary::indexOf).toList();
        double[] logits = model.logits(context);
        List<Integer> top = IntStream.range(0, logits.length)
                .boxed()
                .sorted(Comparator.comparingDouble(token -> -logits[token]))
                .limit(5)
                .toList();
        List<String> labels =
                top.stream().map(token -> tokens.label(vocabulary.get(token))).toList();
        report.data("prompt", prompt);
        report.data("candidates", labels);
        report.data("logits", top.stream().map(token -> logits[token]).toList());
        report.data(
                "sweeps",
                versions(SamplingLab.LAB).stream()
                        .map(version -> sweep(version, logits, top))
                        .toList());

        report.line(
                "Trained on %d tokens, %d of them different. What follows %s?",
                text.size(), vocabulary.size(), quote(prompt));
        var own = new Sampling(temperature, topK, topP, 0, 0);
        Sampling plain = Sampling.PLAIN;
        for (Sampling settings : own.equals(plain)
                ? List.of(
                        plain,
                        plain.withTemperature(2),
                        plain.withTemperature(0),
                        plain.withTopK(2),
                        plain.withTopP(0.8))
                : List.of(plain, own)) {
            report.heading("temperature " + settings.temperature() + ", top-k " + settings.topK() + ", top-p "
                    + settings.topP());
            List<List<Double>> columns = versions(SamplingLab.LAB).stream()
                    .map(version -> point(version, settings, logits, top).chances())
                    .toList();
            var bars = new Table()
                    .row(row(
                            "",
                            versions(SamplingLab.LAB).stream()
                                    .map(Version::name)
                                    .toList()));
            IntStream.rangeClosed(0, top.size())
                    .forEach(rank -> bars.row(row(
                            rank < top.size() ? quote(labels.get(rank)) : "all others",
                            columns.stream()
                                    .map(chances -> chances.isEmpty() ? "NaN" : bar(chances.get(rank)))
                                    .toList())));
            report.table(bars);
            for (Version<Sampler> version : versions(SamplingLab.LAB)) {
                List<Integer> written = write(version.create(settings, new Random(seed)), model, context);
                report.line(
                        "  %-9s writes %s",
                        version.name(),
                        quote(tokens.text(written.stream().map(vocabulary::get).toList())));
            }
        }
        report.next("./lab run NextToken --temperature 0.5 --top-p 0.9", "./lab start sampling");
    }

    /** All that generating is: score, draw, append, and again. */
    private static List<Integer> write(Sampler sampler, NgramModel model, List<Integer> prompt) {
        var text = new ArrayList<>(prompt);
        for (int i = 0; i < 12; i++) {
            text.add(sampler.next(model.logits(text), List.copyOf(text.subList(prompt.size(), text.size()))));
        }
        return text.subList(prompt.size(), text.size());
    }

    private Sweep sweep(Version<Sampler> version, double[] logits, List<Integer> top) {
        var points = new ArrayList<Point>();
        for (int k : List.of(0, 2, 4)) {
            for (double p : List.of(1.0, 0.9, 0.6)) {
                IntStream.rangeClosed(0, 20)
                        .forEach(t -> points.add(point(version, new Sampling(t / 10.0, k, p, 0, 0), logits, top)));
            }
        }
        return new Sweep(version.name(), points);
    }

    private Point point(Version<Sampler> version, Sampling settings, double[] logits, List<Integer> top) {
        double[] all = version.create(settings, new Random(seed)).probabilities(logits, List.of());
        var chances = new ArrayList<>(top.stream().map(token -> all[token]).toList());
        chances.add(IntStream.range(0, all.length)
                .filter(token -> !top.contains(token))
                .mapToDouble(token -> all[token])
                .sum());
        boolean numbers = Arrays.stream(all).allMatch(Double::isFinite);
        return new Point(settings.temperature(), settings.topK(), settings.topP(), numbers ? chances : List.of());
    }

    private static String bar(double chance) {
        return Text.format("%5.1f %% %-20s", 100 * chance, Text.bar(chance, 1, 20));
    }

    private static List<String> row(String first, List<String> rest) {
        var cells = new ArrayList<>(rest);
        cells.add(0, first);
        return cells;
    }
}
