//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.agent.ReactLoop;
import freyalab.agent.ReactStep;
import freyalab.ch02.stage.Beat;
import freyalab.ch02.stage.Clerk;
import freyalab.ch02.stage.Stage;
import freyalab.ch02.textreact.TextReactLab;
import freyalab.ch02.toolarguments.ToolArgumentsLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.office.OfficeTools;
import freyalab.textprotocol.ReactParser;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Puts one question to a chatbot and to an agent, with native tool calls and in plain text.")
public class ReactTrace extends Experiment {
    private static final List<Tool> TOOLS = OfficeTools.box(mail -> {}).tools();

    @Option(names = "--user", description = "Whose salary to check: the sample data has 10, 101, 102 and 103.")
    int user = 101;

    @Option(names = "--limit", description = "The limit to check it against (default: 10000).")
    int limit = 10_000;

    @Option(names = "--arguments", description = "What the model writes in its first native call, however broken.")
    @Nullable
    String arguments;

    @Option(names = "--ignore-stop", description = "Use a server that ignores stop sequences.")
    boolean ignoreStop;

    record Trace(String protocol, String version, List<Beat> beats) {}

    public static void main(String[] args) {
        launch(new ReactTrace(), args);
    }

    @Override
    protected void run(Report report) {
        var clerk = new Clerk(user, limit);
        var traces = new ArrayList<Trace>();
        // An option that touches one protocol shows only that one.
        boolean all = arguments == null && !ignoreStop;
        if (all) {
            traces.add(new Trace("chatbot", "no tools", withCalls(clerk, new Stage(clerk.question(), List.of()))));
        }
        if (all || arguments != null) {
            for (var version : versions(ToolArgumentsLab.LAB)) {
                Stage stage = new Stage(clerk.question(), TOOLS).checkedBy(version.create());
                traces.add(new Trace("native calls", version.name(), withCalls(clerk, stage)));
            }
        }
        if (all || ignoreStop) {
            for (var version : versions(TextReactLab.LAB)) {
                traces.add(new Trace("text protocol", version.name(), inText(clerk, version.create())));
            }
        }
        report.data("scripted", true);
        report.data("question", clerk.question());
        report.data("traces", traces);

        report.line("The model is scripted. The loop, the parsers and the tool are real.");
        for (Trace trace : traces) {
            report.heading(trace.protocol() + ", " + trace.version());
            report.table(Beat.table(trace.beats()));
        }
        report.next("./lab run ReactTrace --arguments '{\"userId\": 10'", "./lab start text-react");
    }

    private List<Beat> withCalls(Clerk clerk, Stage stage) {
        String first = Objects.requireNonNullElse(arguments, clerk.rightArguments());
        try {
            new ReactLoop(3, "").run(stage.scripted(4, request -> clerk.reply(request, first)));
            return Beat.of(stage.transcript());
        } catch (RuntimeException crash) {
            var beats = new ArrayList<>(Beat.of(stage.transcript()));
            beats.add(new Beat(stage.requests().size(), "crash", crash.toString()));
            return beats;
        }
    }

    private List<Beat> inText(Clerk clerk, ReactParser parser) {
        var beats = new ArrayList<>(List.of(new Beat(0, "user", clerk.question())));
        String reply = clerk.firstText(ignoreStop ? List.of() : parser.stopSequences());
        reply.lines().forEach(line -> beats.add(new Beat(1, "model writes", line)));
        ReactStep step = parser.parse(reply);
        if (step instanceof ReactStep.Action action) {
            String result = new Stage(clerk.question(), TOOLS)
                    .call(action.name(), action.arguments())
                    .content();
            beats.add(new Beat(1, "action", action.name() + "(" + action.arguments() + ")"));
            beats.add(new Beat(1, "observation", result));
            beats.add(new Beat(2, "model writes", clerk.textAfter(result)));
            step = parser.parse(clerk.textAfter(result));
        }
        int round = beats.get(beats.size() - 1).round();
        beats.add(new Beat(round, "answer", step instanceof ReactStep.FinalAnswer answer ? answer.text() : "(none)"));
        return beats;
    }
}
