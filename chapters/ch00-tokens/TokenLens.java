//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static com.knuddels.jtokkit.api.EncodingType.CL100K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.O200K_BASE;
import static freyalab.kit.text.Text.quote;
import static freyalab.kit.text.Text.shorten;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.ch00.tokencount.TokenCountLab;
import freyalab.ch00.tokencount.Tokens;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import freyalab.support.Json;
import freyalab.token.TokenCounter;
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
    private static final int SHOWN_TOKENS = 60;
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

    record Token(int id, String label, String hex) {}

    /** One version's count of the text, and what it keeps within the budget, with that part's real count. */
    record Estimate(String version, int count, String kept, int keptTokens) {}

    /** @param tokens only the first 60 */
    record View(String vocabulary, int count, List<Token> tokens, List<Estimate> estimates) {}

    record Sample(String text, List<View> views) {}

    public static void main(String[] args) {
        launch(new TokenLens(), args);
    }

    @Override
    protected void run(Report report) {
        require(text == null || file == null, "give --text or --file, not both");
        require(budget >= 0, "--budget takes 0 or more");
        String own = file == null ? text : TextFiles.read(file, 256 << 10);
        List<String> texts = own != null
                ? List.of(own)
                : List.of("Hello, World! Welcome to the world of AI Agents.", "你好，世界！欢迎来到智能体的物理世界。", "Hi!🙂");
        List<Sample> samples = texts.stream().map(this::sample).toList();
        List<Sample> json = Stream.of(RECORD, Json.MAPPER.readTree(RECORD).toPrettyString())
                .map(this::sample)
                .toList();
        report.data("budget", budget);
        report.data("samples", samples);
        report.data("json", json);

        samples.forEach(sample -> show(report, sample));
        report.heading("The same JSON record, in tokens");
        report.table(new Table("", "cl100k_base", "o200k_base")
                .row(
                        "compact",
                        json.get(0).views().get(0).count(),
                        json.get(0).views().get(1).count())
                .row(
                        "indented",
                        json.get(1).views().get(0).count(),
                        json.get(1).views().get(1).count()));
        report.next("./lab run TokenLens --text 'strawberry 3.11 0xDEADBEEF' --budget 3", "./lab start token-count");
    }

    private void show(Report report, Sample sample) {
        report.heading(quote(shorten(sample.text(), 60)));
        var table = new Table("vocabulary", "version", "count", "cut to " + budget, "which really is");
        for (View view : sample.views()) {
            String pieces = quote(
                    String.join("|", view.tokens().stream().map(Token::label).toList()));
            report.line(
                    "  %-11s  %d tokens  %s%s",
                    view.vocabulary(), view.count(), pieces, view.count() > SHOWN_TOKENS ? " …" : "");
            view.estimates()
                    .forEach(estimate -> table.row(
                            view.vocabulary(),
                            estimate.version(),
                            estimate.count(),
                            quote(shorten(estimate.kept(), 30)),
                            estimate.keptTokens()));
        }
        report.line("");
        report.table(table);
    }

    private Sample sample(String sample) {
        return new Sample(sample, List.of(view(sample, CL100K_BASE), view(sample, O200K_BASE)));
    }

    private View view(String sample, EncodingType vocabulary) {
        var tokens = new Tokens(vocabulary);
        List<Integer> ids = tokens.of(sample);
        List<Token> shown = ids.stream()
                .limit(SHOWN_TOKENS)
                .map(id -> new Token(id, tokens.label(id), Text.hex(tokens.bytes(List.of(id)))))
                .toList();
        List<Estimate> estimates = versions(TokenCountLab.LAB).stream()
                .map(version -> {
                    TokenCounter counter = version.create(vocabulary);
                    // Half a character cannot be encoded, and a reader would see U+FFFD in its place.
                    String kept = counter.truncate(sample, budget).replaceAll("\\p{Cs}", "\uFFFD");
                    return new Estimate(
                            version.name(),
                            counter.count(sample),
                            kept,
                            tokens.of(kept).size());
                })
                .toList();
        return new View(vocabulary.getName(), ids.size(), shown, estimates);
    }
}
