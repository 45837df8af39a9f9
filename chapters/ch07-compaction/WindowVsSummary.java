//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static java.util.stream.Collectors.joining;

import freyalab.ch07.safecut.SafeCutLab;
import freyalab.ch07.sample.Chat;
import freyalab.ch07.sample.TideScript;
import freyalab.compaction.HistoryCut;
import freyalab.compaction.TurnCut;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.message.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Plants facts in a long conversation, and shows which still reach the model, at what cost.")
public class WindowVsSummary extends Experiment {
    @Option(names = "--window", description = "The model's window in tokens (default: ${DEFAULT-VALUE}).")
    int window = 4096;

    @Option(names = "--turns", description = "How long the conversation is (default: ${DEFAULT-VALUE}).")
    int turns = 40;

    @Option(names = "--keep", description = "keepRecentTurns (default: ${DEFAULT-VALUE}).")
    int keep = 6;

    @Option(names = "--summary-tokens", description = "summaryMaxTokens (default: ${DEFAULT-VALUE}).")
    int summaryTokens = 150;

    /** @param where "history", "summary" or "lost" */
    record Fact(int turn, String where) {}

    /** @param factsTold how many facts reached the model: none if the call was refused */
    record Turn(
            int turn,
            int tokens,
            @Nullable String refusal,
            String summary,
            List<Fact> facts,
            long factsTold,
            long refusedSoFar,
            long billedSoFar) {}

    record Run(String version, long refused, int summaries, long tokensBilled, List<Turn> turns) {}

    public static void main(String[] args) {
        launch(new WindowVsSummary(), args);
    }

    @Override
    protected void run(Report report) {
        require(window >= 1024 && window <= 200_000, "--window takes 1024 to 200000");
        require(turns >= 1 && turns <= 100, "--turns takes 1 to 100");
        require(keep >= 1 && summaryTokens >= 1, "--keep and --summary-tokens take 1 or more");
        var runs = new ArrayList<Run>();
        runs.add(converse("endless window", 10_000_000, new TurnCut(), false));
        for (Version<HistoryCut> version : versions(SafeCutLab.LAB)) {
            runs.add(converse(version.name() + " cut", window, version.create(), false));
            runs.add(converse(version.name() + " cut + summary", window, version.create(), true));
        }
        report.data("window", window);
        report.data("summaryTokens", summaryTokens);
        report.data("runs", runs);

        report.heading("The facts in the last of " + turns
                + " calls, oldest first: H in the history, S in the summary, . lost");
        var table = new Table("", "facts", "told", "refused", "summaries", "tokens billed");
        for (Run run : runs) {
            Turn last = run.turns().get(turns - 1);
            String facts = last.facts().stream().map(WindowVsSummary::mark).collect(joining());
            table.row(run.version(), facts, last.factsTold(), run.refused(), run.summaries(), run.tokensBilled());
        }
        report.table(table);
        report.line("A refused call is not billed, and none of its facts reaches the model.");
        runs.stream()
                .flatMap(run -> run.turns().stream())
                .map(Turn::refusal)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(refusal -> report.line("The first refusal: %s", refusal));

        report.heading(
                "The reference's last summary. The scripted summariser only copies sentences that hold a number");
        String summary = runs.get(runs.size() - 1).turns().get(turns - 1).summary();
        report.line("%s", summary.isEmpty() ? "(none)" : summary);
        report.next("./lab run WindowVsSummary --summary-tokens 60", "./lab start safe-cut");
    }

    private Run converse(String name, int window, HistoryCut cut, boolean summarise) {
        var chat = new Chat(window, 24, cut, Chat.settings(summarise, keep, summaryTokens));
        var log = new ArrayList<Turn>();
        long refused = 0;
        for (int turn = 1; turn <= turns; turn++) {
            chat.beginTurn();
            chat.compactBeforeCall();
            Request request = chat.request();
            String refusal = chat.answer();
            String summary = chat.summary();
            chat.compactAfterTurn();
            List<Fact> facts = facts(request, turn);
            long sent =
                    facts.stream().filter(fact -> !fact.where().equals("lost")).count();
            long told = refusal == null ? sent : 0;
            refused += refusal == null ? 0 : 1;
            log.add(new Turn(turn, Chat.SIZE.of(request), refusal, summary, facts, told, refused, chat.tokensBilled()));
        }
        return new Run(name, refused, chat.summaries(), chat.tokensBilled(), log);
    }

    private static List<Fact> facts(Request request, int turns) {
        return IntStream.rangeClosed(1, turns)
                .boxed()
                .flatMap(turn -> TideScript.fact(turn).map(fact -> new Fact(turn, where(fact, request))).stream())
                .toList();
    }

    private static String where(String fact, Request request) {
        return request.messages().stream()
                .filter(message -> message.content().contains(fact))
                .findFirst()
                .map(message -> message.role().equals("system") ? "summary" : "history")
                .orElse("lost");
    }

    private static String mark(Fact fact) {
        return fact.where().equals("lost") ? "." : fact.where().equals("summary") ? "S" : "H";
    }
}
