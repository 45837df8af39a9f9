//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.format;

import freyalab.agent.PromptParts;
import freyalab.ch00.stableprefix.ContextMath;
import freyalab.ch00.stableprefix.Layout;
import freyalab.ch00.stableprefix.StablePrefixLab;
import freyalab.ch00.stableprefix.UsageMeter;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Adds up what a conversation resends, and measures how much of it a prefix cache saves.")
public class ContextCost extends Experiment {
    @Option(names = "--turns", description = "Questions in the conversation, 1 to 50 (default: 10).")
    int turns = 10;

    @Option(names = "--tokens", description = "Tokens in each message, 1 to 2,000 (default: 100).")
    int tokens = 100;

    @Option(names = "--system", description = "Tokens in the system text, 1 to 20,000 (default: 500).")
    int system = 500;

    record Turn(int turn, long sent, long sentSoFar, long attentionCells, long kvBytes) {}

    /** What the prompts of all turns hold. The framing is the clock, and the tokens that fence each message. */
    record Contents(long messages, long system, long framing) {}

    /** What the provider reported for each turn, and for all of them. */
    record Run(String version, List<Usage> turns, Usage total, double cachedShare, Contents contents) {}

    public static void main(String[] args) {
        launch(new ContextCost(), args);
    }

    @Override
    protected void run(Report report) {
        require(turns >= 1 && turns <= 50, "--turns takes 1 to 50");
        require(tokens >= 1 && tokens <= 2_000, "--tokens takes 1 to 2,000");
        require(system >= 1 && system <= 20_000, "--system takes 1 to 20,000");
        List<Turn> growth = IntStream.rangeClosed(1, turns).mapToObj(this::turn).toList();
        List<Run> runs =
                versions(StablePrefixLab.LAB).stream().map(this::converse).toList();
        report.data("tokensPerMessage", tokens);
        report.data("systemTokens", system);
        report.data("growth", growth);
        report.data("runs", runs);

        report.heading("By arithmetic: each turn resends every message of " + tokens + " tokens");
        var table = new Table("turn", "sent", "sent so far", "attention cells", "KV cache");
        growth.forEach(turn -> table.row(
                turn.turn(),
                format("%,d", turn.sent()),
                format("%,d", turn.sentSoFar()),
                format("%,d", turn.attentionCells()),
                format("%,.1f MiB", turn.kvBytes() / (double) (1 << 20))));
        report.table(table);
        report.line("  Cells are for one head of one layer. KV: 32 layers, 8 KV heads of size 128, 2 bytes a number.");

        for (Run run : runs) {
            report.heading("Measured by the scripted provider, " + run.version()
                    + " layout: █ from its cache, ░ computed anew");
            double longest = (double) run.turns().get(turns - 1).prompt();
            var bars = new Table("turn", "prompt", "cached", "");
            for (int i = 0; i < turns; i++) {
                Usage usage = run.turns().get(i);
                String cached = Text.bar((double) usage.cached(), longest, 50);
                String fresh = "░"
                        .repeat(Text.bar((double) usage.prompt(), longest, 50).length() - cached.length());
                bars.row(i + 1, usage.prompt(), usage.cached(), cached + fresh);
            }
            Usage total = run.total();
            report.table(
                    bars.row("all", total.prompt(), total.cached(), format("%.0f %% cached", 100 * run.cachedShare())));
            Contents contents = run.contents();
            report.line(
                    "  %,d = %,d of messages + %,d of system text + %,d of clock and framing",
                    total.prompt(), contents.messages(), contents.system(), contents.framing());
        }
        report.next("./lab run ContextCost --turns 30 --system 4000", "./lab start stable-prefix");
    }

    private Turn turn(int turn) {
        long sent = ContextMath.sentInTurn(turn, tokens);
        long soFar = IntStream.rangeClosed(1, turn)
                .mapToLong(each -> ContextMath.sentInTurn(each, tokens))
                .sum();
        return new Turn(turn, sent, soFar, ContextMath.attentionCells(sent), ContextMath.kvBytes(32, 8, 128, sent, 2));
    }

    /** One question a minute. Each of the filler words is one token. */
    private Run converse(Version<Layout> version) {
        Layout layout = version.create();
        var meter = new UsageMeter();
        var history = new ArrayList<Message>();
        var usages = new ArrayList<Usage>();
        for (int turn = 0; turn < turns; turn++) {
            history.add(new UserMessage(" question".repeat(tokens)));
            ZonedDateTime now = ZonedDateTime.parse("2026-03-01T09:00:00Z").plusMinutes(turn);
            usages.add(meter.send(
                    layout.layOut(new PromptParts(" rule".repeat(system), List.of(), "", history, List.of(), now))));
            history.add(new AssistantMessage(" answer".repeat(tokens)));
        }
        Usage total = usages.stream().reduce(Usage.NONE, Usage::plus);
        long messages = turn(turns).sentSoFar();
        long systemTexts = (long) turns * system;
        var contents = new Contents(messages, systemTexts, total.prompt() - messages - systemTexts);
        return new Run(version.name(), usages, total, (double) total.cached() / total.prompt(), contents);
    }
}
