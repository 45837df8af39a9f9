//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.quote;
import static freyalab.token.Sampling.PLAIN;

import freyalab.ch00.sampling.Sampler;
import freyalab.ch00.sampling.SamplingLab;
import freyalab.ch00.sampling.TokenChances;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.TextFiles;
import freyalab.kit.token.NgramModel;
import freyalab.token.Sampling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Trains a tiny language model, and shows how temperature, top-k and top-p steer its next token.")
public class NextToken extends Experiment {
    private static final List<Sampling> TOUR =
            List.of(PLAIN, PLAIN.withTemperature(2), PLAIN.withTemperature(0), PLAIN.withTopK(2), PLAIN.withTopP(0.8));
    private static final double[] LESSON_LOGITS = {5.2, 2.65, -1.65, 1.15};

    @Option(names = "--file", description = "A UTF-8 text to train on, up to 64 KiB.")
    @Nullable
    Path file;

    @Option(names = "--prompt", description = "The text to go on from (default: \" The agent\").")
    String prompt = " The agent";

    @Option(names = "--temperature", description = "0 to 100 (default: 1).")
    double temperature = 1;

    @Option(names = "--top-k", description = "The most tokens to keep (default: 0, which keeps all).")
    int topK;

    @Option(names = "--top-p", description = "The share of the probability to keep (default: 1).")
    double topP = 1;

    @Option(names = "--seed", description = "Seeds the draws (default: 7).")
    long seed = 7;

    record Run(String version, Sampling settings, String written) {}

    /** A row of the lesson's table: what the reference makes of {@code LESSON_LOGITS}. */
    record Softmax(double temperature, List<Double> chances) {}

    public static void main(String[] args) {
        launch(new NextToken(), args);
    }

    @Override
    protected void run(Report report) {
        require(temperature >= 0 && temperature <= 100, "--temperature takes 0 to 100");
        require(topK >= 0, "--top-k takes 0 or more");
        require(topP > 0 && topP <= 1, "--top-p takes more than 0, up to 1");
        String text = file == null ? NgramModel.SAMPLE_TEXT : TextFiles.read(file, 64 << 10);
        require(!text.isEmpty(), "there is no text to train on");
        var model = new NgramModel(text);
        var chances = new TokenChances(model, prompt);
        List<Version<Sampler>> versions = versions(SamplingLab.LAB);
        var own = new Sampling(temperature, topK, topP, 0, 0);

        report.line("A model that knows %d tokens. What follows %s?", model.logits(prompt).length, quote(prompt));
        var runs = new ArrayList<Run>();
        for (Sampling settings : own.equals(PLAIN) ? TOUR : List.of(PLAIN, own)) {
            report.heading("temperature " + settings.temperature() + ", top-k " + settings.topK() + ", top-p "
                    + settings.topP());
            report.table(chances.bars(versions, settings));
            for (Version<Sampler> version : versions) {
                String written = model.write(prompt, version.create(settings, new Random(seed))::next, 12);
                report.line("  %-9s writes %s", version.name(), quote(written));
                runs.add(new Run(version.name(), settings, written));
            }
        }
        report.data("prompt", prompt);
        report.data("candidates", chances.candidates());
        report.data("shown", own);
        report.data("runs", runs);
        report.data("exampleLogits", LESSON_LOGITS);
        report.data("example", List.of(softmax(1), softmax(0.5)));
        report.data("sweeps", versions.stream().map(chances::sweep).toList());
        report.next("./lab run NextToken --temperature 0.5 --top-p 0.9", "./lab start sampling");
    }

    private static Softmax softmax(double temperature) {
        Sampler sampler = SamplingLab.LAB.reference().create(PLAIN.withTemperature(temperature), new Random(0));
        double[] chances = sampler.probabilities(LESSON_LOGITS, List.of());
        return new Softmax(temperature, Arrays.stream(chances).boxed().toList());
    }
}
