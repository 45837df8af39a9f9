//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static com.knuddels.jtokkit.api.EncodingType.CL100K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.O200K_BASE;
import static freyalab.kit.text.Text.quote;
import static freyalab.kit.text.Text.shorten;

import freyalab.ch00.tokencount.TokenCountLab;
import freyalab.ch00.tokencount.Tokenization;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.text.Table;
import freyalab.kit.text.TextFiles;
import freyalab.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Shows where two real vocabularies cut a text into tokens, and how far an estimate is off.")
public class TokenLens extends Experiment {
    private static final String CHINESE = "你好，世界！欢迎来到智能体的物理世界。";
    private static final List<String> TEXTS =
            List.of("Hello, World! Welcome to the world of AI Agents.", CHINESE, "Hi!🙂");
    private static final String RECORD =
            "{\"user\":101,\"salary\":12000,\"tags\":[\"sales\",\"remote\"],\"active\":true}";

    @Option(names = "--text", description = "A text of your own.")
    @Nullable
    String text;

    @Option(names = "--file", description = "A UTF-8 file of your own, up to 256 KiB.")
    @Nullable
    Path file;

    @Option(names = "--budget", description = "The tokens to cut each text to (default: 1).")
    int budget = 1;

    record Sample(String text, int characters, List<Tokenization> views) {}

    public static void main(String[] args) {
        launch(new TokenLens(), args);
    }

    @Override
    protected void run(Report report) {
        require(text == null || file == null, "give --text or --file, not both");
        require(budget >= 0, "--budget takes 0 or more");
        String own = file == null ? text : TextFiles.read(file, 256 << 10);
        List<Sample> samples =
                (own == null ? TEXTS : List.of(own)).stream().map(this::sample).toList();
        samples.forEach(sample -> show(report, sample));

        Sample compact = sample(RECORD);
        Sample indented = sample(Json.MAPPER.readTree(RECORD).toPrettyString());
        report.heading("The same JSON record, in tokens");
        var table = new Table("vocabulary", "compact", "indented");
        for (int i = 0; i < compact.views().size(); i++) {
            Tokenization view = compact.views().get(i);
            table.row(view.vocabulary(), view.count(), indented.views().get(i).count());
        }
        report.table(table);
        report.data("budget", budget);
        report.data("samples", samples);
        report.data("shown", own == null ? TEXTS.indexOf(CHINESE) : 0);
        report.data("compact", compact);
        report.data("indented", indented);
        report.next("./lab run TokenLens --text 'strawberry 3.11 0xDEADBEEF' --budget 3", "./lab start token-count");
    }

    private Sample sample(String sample) {
        var views = Stream.of(CL100K_BASE, O200K_BASE)
                .map(vocabulary -> Tokenization.of(sample, vocabulary, versions(TokenCountLab.LAB), budget));
        return new Sample(sample, sample.codePointCount(0, sample.length()), views.toList());
    }

    private void show(Report report, Sample sample) {
        report.heading(quote(shorten(sample.text(), 60)) + " (" + sample.characters() + " characters)");
        var table = new Table("vocabulary", "version", "count", "cut to " + budget, "which really is");
        for (Tokenization view : sample.views()) {
            report.line("  %-11s  %d tokens  %s", view.vocabulary(), view.count(), view.boundaries());
            for (Tokenization.Estimate estimate : view.estimates()) {
                String kept = quote(shorten(estimate.kept(), 30));
                table.row(view.vocabulary(), estimate.version(), estimate.count(), kept, estimate.keptTokens());
            }
        }
        report.line("");
        report.table(table);
    }
}
