//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch07.sample.Chat;
import freyalab.ch07.summaryloop.Pass;
import freyalab.ch07.summaryloop.SummaryLoopLab;
import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.compaction.Summariser;
import freyalab.compaction.TurnCut;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.support.FreyaException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Compacts a history with a wordy summariser, and counts the model calls.")
public class SummaryLoop extends Experiment {
    private static final int MARK = 800;
    private static final int WINDOW = 1000;
    private static final int ASKED_FOR = 150;
    private static final int MAX_CALLS = 10;

    @Option(names = "--old", description = "Tokens in the older turn (default: ${DEFAULT-VALUE}).")
    int old = 700;

    @Option(names = "--recent", description = "Tokens in the latest prompt (default: ${DEFAULT-VALUE}).")
    int recent = 200;

    @Option(
            names = "--summary",
            description = "Tokens that the summariser writes, asked for 150 (default: ${DEFAULT-VALUE}).")
    int summary = 650;

    /** The tokens that one model call read and wrote. */
    record Call(int read, int written) {}

    record Run(String version, List<Call> calls, int tokensBilled, boolean finished, String outcome) {}

    public static void main(String[] args) {
        launch(new SummaryLoop(), args);
    }

    @Override
    protected void run(Report report) {
        require(
                old >= 2 && recent >= 1 && summary >= 0,
                "--old takes 2 or more, --recent 1 or more, --summary 0 or more");
        require(Math.max(old, Math.max(recent, summary)) <= 100_000, "each size can be 100000 tokens at most");
        List<Message> history = List.of(
                new UserMessage(text(old / 2)),
                new AssistantMessage(text(old - old / 2)),
                new UserMessage(text(recent)));
        int before = size("", history);
        List<Run> runs = versions(SummaryLoopLab.LAB).stream()
                .map(version -> compact(version, history))
                .toList();
        report.data("window", WINDOW);
        report.data("mark", MARK);
        report.data("before", before);
        report.data("old", old);
        report.data("recent", recent);
        report.data("askedFor", ASKED_FOR);
        report.data("runs", runs);

        report.heading(Text.format(
                "%d tokens against a mark of %d, in a window of %d; the scripted summariser always writes %d",
                before, MARK, WINDOW, summary));
        var table = new Table("version", "model calls", "tokens billed", "outcome");
        runs.forEach(run -> table.row(
                run.version(),
                Text.bar(run.calls().size(), MAX_CALLS, MAX_CALLS) + " "
                        + run.calls().size(),
                run.tokensBilled(),
                run.outcome()));
        report.table(table);
        report.next(
                "./lab run SummaryLoop --old 500",
                "./lab run SummaryLoop --recent 1200 --summary 50",
                "./lab start summary-loop");
    }

    private Run compact(Version<Pass> version, List<Message> history) {
        var calls = new ArrayList<Call>();
        Summariser wordy = (previous, messages, maxTokens) -> {
            if (calls.size() == MAX_CALLS) {
                throw new FreyaException("still over the mark; the experiment stopped it");
            }
            calls.add(new Call(size(previous, messages), summary));
            return text(summary);
        };
        if (size("", history) <= MARK) {
            return run(version, calls, true, "under the mark, so no pass starts");
        }
        try {
            Pass pass = version.create(new TurnCut(), wordy, Chat.TOKENS);
            Compaction result = pass.compact("", history, new Goal(1, 100, ASKED_FOR, MARK, WINDOW, SummaryLoop::size));
            int kept = size("", result.kept());
            return run(
                    version,
                    calls,
                    true,
                    Text.format("a summary of %d tokens + %d kept", Chat.TOKENS.count(result.summary()), kept));
        } catch (FreyaException e) {
            return run(version, calls, false, String.valueOf(e.getMessage()));
        }
    }

    private static Run run(Version<Pass> version, List<Call> calls, boolean finished, String outcome) {
        int billed =
                calls.stream().mapToInt(call -> call.read() + call.written()).sum();
        return new Run(version.name(), calls, billed, finished, outcome);
    }

    private static int size(String summary, List<Message> messages) {
        return Chat.TOKENS.count(summary)
                + messages.stream()
                        .map(Message::content)
                        .mapToInt(Chat.TOKENS::count)
                        .sum();
    }

    private static String text(int tokens) {
        return "sea ".repeat(tokens).strip();
    }
}
