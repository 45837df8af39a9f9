//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.format;
import static freyalab.kit.text.Text.quote;

import freyalab.ch04.structuredoutput.MaskedModel;
import freyalab.ch04.structuredoutput.StructuredOutputLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.structured.AnswerReader;
import freyalab.structured.InvalidAnswerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Masks the tokens that a schema forbids in a tiny model, and reads its replies as JSON.")
public class MaskedTokens extends Experiment {
    private static final int QUESTIONS = 200;

    @Option(names = "--allow", split = ",", description = "The scopes in the schema (default: workspace,src,doc).")
    List<String> allowed = List.of("workspace", "src", "doc");

    record Run(String version, boolean masked, int fit, int misfit, int failed, int calls) {}

    public static void main(String[] args) {
        launch(new MaskedTokens(), args);
    }

    @Override
    protected void run(Report report) {
        require(
                !allowed.isEmpty() && MaskedModel.SCOPES.containsAll(allowed),
                "--allow takes some of " + String.join(",", MaskedModel.SCOPES));
        var model = new MaskedModel(allowed);
        report.line("A tiny n-gram model answers with a scope. The schema allows %s.", String.join(", ", allowed));
        for (MaskedModel.Step step : model.steps()) {
            report.heading(step.written().isEmpty() ? "The first token" : "The token after " + step.written());
            var chances = new Table("token", "free", "masked");
            step.tokens()
                    .forEach(token -> chances.row(quote(token.text()), percent(token.free()), percent(token.masked())));
            report.table(chances);
        }
        var runs = new ArrayList<Run>();
        var totals = new Table("reader", "decoding", "fits", "does not fit, but returned", "error", "model calls");
        for (boolean masked : List.of(false, true)) {
            for (Version<AnswerReader> version : versions(StructuredOutputLab.LAB)) {
                Run run = ask(version, model, masked);
                runs.add(run);
                totals.row(
                        run.version(), masked ? "masked" : "free", run.fit(), run.misfit(), run.failed(), run.calls());
            }
        }
        report.heading(QUESTIONS + " questions. This model cannot read feedback, so a correction is only a new draw");
        report.table(totals);
        report.data("questions", QUESTIONS);
        report.data("steps", model.steps());
        report.data("runs", runs);
        report.next("./lab run MaskedTokens --allow src,doc", "./lab start structured-output");
    }

    private Run ask(Version<AnswerReader> version, MaskedModel model, boolean masked) {
        var random = new Random(7);
        var calls = new AtomicInteger();
        AnswerReader.Corrector draw = feedback -> {
            require(calls.incrementAndGet() < 50 * QUESTIONS, version.name() + " never stops asking");
            return new Reply(new AssistantMessage(model.reply(masked, random)), FinishReason.STOP, null);
        };
        AnswerReader.Schema schema =
                value -> allowed.contains(value.path("scope").asString(""))
                        ? List.of()
                        : List.of("scope must be one of " + allowed);
        AnswerReader reader = version.create();
        int fit = 0;
        int failed = 0;
        for (int i = 0; i < QUESTIONS; i++) {
            try {
                fit += schema.problems(reader.read(draw.askAgain(""), schema, draw))
                                .isEmpty()
                        ? 1
                        : 0;
            } catch (InvalidAnswerException e) {
                failed++;
            }
        }
        return new Run(version.name(), masked, fit, QUESTIONS - fit - failed, failed, calls.get());
    }

    private static String percent(double share) {
        return format("%.1f %%", 100 * share);
    }
}
