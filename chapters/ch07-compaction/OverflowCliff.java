//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch07.sample.Chat;
import freyalab.ch07.sample.WindowContents;
import freyalab.ch07.windowbudget.Budget;
import freyalab.ch07.windowbudget.WindowBudgetLab;
import freyalab.compaction.ContextGauge;
import freyalab.compaction.TurnCut;
import freyalab.config.ContextSettings;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Lets a conversation grow, and shows each call's tokens against the model's window.")
public class OverflowCliff extends Experiment {
    private static final ContextSettings SETTINGS = Chat.settings(true, 6, 150);

    @Option(names = "--window", description = "The model's window in tokens (default: ${DEFAULT-VALUE}).")
    int window = 8192;

    @Option(names = "--turns", description = "How long the conversation is (default: ${DEFAULT-VALUE}).")
    int turns = 24;

    @Option(names = "--rows", description = "Rows in each tool result, of about 9 tokens (default: ${DEFAULT-VALUE}).")
    int rows = 48;

    /** The window as the turn began, as it was sent after any blocking pass, and as it was left for the next turn. */
    record Turn(
            int turn,
            WindowContents begun,
            boolean blockingPass,
            WindowContents sent,
            @Nullable String refusal,
            boolean backgroundPass,
            WindowContents left) {}

    record Run(String version, int backgroundMark, int blockingMark, long refused, List<Turn> turns) {}

    public static void main(String[] args) {
        launch(new OverflowCliff(), args);
    }

    @Override
    protected void run(Report report) {
        require(window >= 1024 && window <= 200_000, "--window takes 1024 to 200000");
        require(turns >= 1 && turns <= 100, "--turns takes 1 to 100");
        require(rows >= 1 && rows <= 500, "--rows takes 1 to 500");
        List<Run> runs =
                versions(WindowBudgetLab.LAB).stream().map(this::converse).toList();
        report.data("window", window);
        report.data("runs", runs);

        for (Run run : runs) {
            report.heading(run.version() + ": a scripted conversation against a window of " + window + " tokens");
            var table = new Table("turn", "tokens", "the call and its reserved reply", "");
            run.turns()
                    .forEach(turn -> table.row(
                            turn.turn(), turn.sent().used(), turn.sent().bar(window, 32), remark(turn)));
            report.table(table);
            report.line(
                    "Marks at %d and %d. The provider refused %d of %d calls.",
                    run.backgroundMark(), run.blockingMark(), run.refused(), turns);
        }
        report.next("./lab run OverflowCliff --window 2048", "./lab start window-budget");
    }

    private Run converse(Version<Budget> version) {
        Budget budget = version.create(SETTINGS, Chat.SIZE);
        var chat = new Chat(window, rows, new TurnCut(), SETTINGS);
        var log = new ArrayList<Turn>();
        for (int turn = 1; turn <= turns; turn++) {
            chat.beginTurn();
            WindowContents begun = chat.contents();
            boolean blocking = gauge(budget, chat).needsBlockingPass() && chat.compactBeforeCall();
            WindowContents sent = chat.contents();
            String refusal = chat.answer();
            boolean background = gauge(budget, chat).wantsBackgroundPass() && chat.compactAfterTurn();
            log.add(new Turn(turn, begun, blocking, sent, refusal, background, chat.contents()));
        }
        ContextGauge marks = gauge(budget, chat);
        long refused = log.stream().filter(turn -> turn.refusal() != null).count();
        return new Run(version.name(), marks.backgroundMark(), marks.blockingMark(), refused, log);
    }

    private static ContextGauge gauge(Budget budget, Chat chat) {
        return budget.measure(chat.request(), chat.candidates(null));
    }

    private static String remark(Turn turn) {
        var remarks = new ArrayList<String>();
        if (turn.blockingPass()) {
            remarks.add("blocking pass from " + turn.begun().used());
        }
        if (turn.refusal() != null) {
            remarks.add("refused");
        }
        if (turn.backgroundPass()) {
            remarks.add("background pass to " + turn.left().used());
        }
        return String.join(", ", remarks);
    }
}
