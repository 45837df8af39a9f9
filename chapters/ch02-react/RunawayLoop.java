//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.agent.Loop;
import freyalab.ch02.sample.ScriptedChat;
import freyalab.ch02.steplimit.StepLimitLab;
import freyalab.config.Prompts;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.support.FreyaException;
import freyalab.token.BpeTokenCounter;
import freyalab.token.RequestSize;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Lets a model retry a tool that is down, and adds up the bill step by step.")
public class RunawayLoop extends Experiment {
    private static final RequestSize SIZE = new RequestSize(new BpeTokenCounter(EncodingType.CL100K_BASE));
    private static final Tool DOWN = Tool.of(
            "get_salary", "A user's monthly salary", Parameters.of("userId", "integer"), (arguments, context) -> {
                throw new FreyaException("503 Service Unavailable. Please try again.");
            });

    @Option(names = "--max-steps", description = "The cap that each loop is given (default: 20).")
    int maxSteps = 20;

    @Option(names = "--calls", description = "Pull the plug after this many model calls (default: 200).")
    int calls = 200;

    @Option(names = "--price", description = "The price of a million input tokens (default: 3).")
    double price = 3;

    record Step(int call, int tokens, long totalTokens, double totalCost) {}

    record Run(String version, String ending, String lastWords, List<Step> steps) {}

    public static void main(String[] args) {
        launch(new RunawayLoop(), args);
    }

    @Override
    protected void run(Report report) {
        require(calls >= 2 && calls <= 500, "--calls takes 2 to 500");
        require(maxSteps >= 1 && maxSteps < calls, "--max-steps takes 1 to " + (calls - 1) + ", one less than --calls");
        require(price >= 0 && Double.isFinite(price), "--price takes a number from 0 up");
        List<Run> runs = versions(StepLimitLab.LAB).stream().map(this::drive).toList();
        report.data("scripted", true);
        report.data("maxSteps", maxSteps);
        report.data("pricePerMillion", price);
        report.data("runs", runs);

        report.line("get_salary is down, and a scripted model retries it for as long as it is offered.");
        report.line("The bill is for input tokens (cl100k) at %s a million, with no cache.", price);
        long most = runs.stream()
                .flatMap(run -> run.steps().stream())
                .mapToLong(Step::totalTokens)
                .max()
                .orElse(1);
        for (Run run : runs) {
            report.heading(run.version() + ": " + run.ending());
            var table = new Table("call", "tokens sent", "in all", "bill", "");
            int stride = Math.max(1, run.steps().size() / 4);
            run.steps().stream()
                    .filter(step -> step.call() == 1
                            || step.call() % stride == 0
                            || step.call() == run.steps().size())
                    .forEach(step -> table.row(
                            step.call(),
                            step.tokens(),
                            step.totalTokens(),
                            Text.format("%.4f", step.totalCost()),
                            Text.bar((double) step.totalTokens(), (double) most, 30)));
            report.table(table);
            report.line("The user reads: %s", Text.quote(run.lastWords()));
        }
        report.next("./lab run RunawayLoop --calls 400", "./lab start step-limit");
    }

    private Run drive(Version<Loop> version) {
        ScriptedChat chat = new ScriptedChat("What does user 101 earn?", List.of(DOWN));
        Loop loop = version.create(maxSteps, Prompts.builtIn().get("step-limit"));
        String ending;
        try {
            ending = "ended with " + chat.run(loop, calls, RunawayLoop::retry).id();
        } catch (ScriptedChat.TooManyCalls e) {
            ending = e.getMessage() + ", so the experiment pulled the plug";
        }
        var steps = new ArrayList<Step>();
        long total = 0;
        for (Request request : chat.requests()) {
            int tokens = SIZE.of(request);
            total += tokens;
            steps.add(new Step(steps.size() + 1, tokens, total, total * price / 1e6));
        }
        var last = chat.transcript().get(chat.transcript().size() - 1);
        return new Run(version.name(), ending, last.role().equals("assistant") ? last.content() : "", steps);
    }

    private static Reply retry(Request request) {
        long tries = request.messages().stream()
                .filter(message -> message.role().equals("tool"))
                .count();
        return request.tools().isEmpty()
                ? ScriptedChat.says("I tried get_salary " + tries + " times, but the service is down.")
                : ScriptedChat.calls("", new ToolCall("call_" + tries, DOWN.name(), "{\"userId\": 101}"));
    }
}
