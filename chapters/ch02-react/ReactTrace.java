//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.agent.ReactLoop;
import freyalab.agent.ReactStep;
import freyalab.ch02.sample.SalaryModel;
import freyalab.ch02.sample.ScriptedChat;
import freyalab.ch02.sample.TraceLine;
import freyalab.ch02.textreact.TextReactLab;
import freyalab.ch02.toolarguments.ToolArgumentsLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.office.OfficeTools;
import freyalab.textprotocol.ReactParser;
import freyalab.tool.ArgumentCheck;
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

    record Trace(String protocol, String version, List<TraceLine> lines) {}

    public static void main(String[] args) {
        launch(new ReactTrace(), args);
    }

    @Override
    protected void run(Report report) {
        var model = new SalaryModel(user, limit);
        var traces = new ArrayList<Trace>();
        // An option that touches one protocol shows only that one.
        boolean all = arguments == null && !ignoreStop;
        if (all) {
            traces.add(
                    new Trace("chatbot", "no tools", withCalls(model, new ScriptedChat(model.question(), List.of()))));
        }
        if (all || arguments != null) {
            for (var version : versions(ToolArgumentsLab.LAB)) {
                ScriptedChat chat =
                        new ScriptedChat(model.question(), TOOLS).with(ArgumentCheck.SLOT, version.create());
                traces.add(new Trace("native calls", version.name(), withCalls(model, chat)));
            }
        }
        if (all || ignoreStop) {
            for (var version : versions(TextReactLab.LAB)) {
                traces.add(new Trace("text protocol", version.name(), inText(model, version.create())));
            }
        }
        report.data("scripted", true);
        report.data("question", model.question());
        report.data("traces", traces);

        report.line("The model is scripted. The loop, the parsers and the tool are real.");
        for (Trace trace : traces) {
            report.heading(trace.protocol() + ", " + trace.version());
            report.table(TraceLine.table(trace.lines()));
        }
        report.next("./lab run ReactTrace --arguments '{\"userId\": 10'", "./lab start text-react");
    }

    private List<TraceLine> withCalls(SalaryModel model, ScriptedChat chat) {
        String first = Objects.requireNonNullElse(arguments, model.rightArguments());
        try {
            chat.run(new ReactLoop(3, ""), 4, request -> model.reply(request, first));
            return TraceLine.of(chat.transcript());
        } catch (RuntimeException crash) {
            var lines = new ArrayList<>(TraceLine.of(chat.transcript()));
            lines.add(new TraceLine(chat.requests().size(), "crash", crash.toString()));
            return lines;
        }
    }

    private List<TraceLine> inText(SalaryModel model, ReactParser parser) {
        var lines = new ArrayList<>(List.of(new TraceLine(0, "user", model.question())));
        String reply = model.firstText(ignoreStop ? List.of() : parser.stopSequences());
        reply.lines().forEach(line -> lines.add(new TraceLine(1, "model writes", line)));
        ReactStep step = parser.parse(reply);
        if (step instanceof ReactStep.Action action) {
            String result = new ScriptedChat(model.question(), TOOLS)
                    .call(action.name(), action.arguments())
                    .content();
            lines.add(new TraceLine(1, "action", action.name() + "(" + action.arguments() + ")"));
            lines.add(new TraceLine(1, "observation", result));
            lines.add(new TraceLine(2, "model writes", model.textAfter(result)));
            step = parser.parse(model.textAfter(result));
        }
        int round = lines.get(lines.size() - 1).round();
        lines.add(new TraceLine(
                round, "answer", step instanceof ReactStep.FinalAnswer answer ? answer.text() : "(none)"));
        return lines;
    }
}
