package freyalab.cli.chaos;

import freyalab.cli.chaos.ReportedChanges.Entry;
import freyalab.cli.chaos.ReportedChanges.Status;
import freyalab.cli.chaos.RunLog.Kind;
import freyalab.compaction.Compacted;
import freyalab.kit.lab.Invariant;
import freyalab.message.AssistantMessage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the summaries, and so knows which messages each of them stands for: those that it was written from, directly
 * or through an earlier summary. Checks that a request has every compacted message in that form.
 */
final class SummaryObserver {
    /** A pass gives a summary a third of the free room, and after an overflow a sixth. It wants 16 tokens at least. */
    private static final int ROOM_FOR_A_SUMMARY = 100;

    private final RunLog log;
    private final ReportedChanges changes;
    private final Map<String, Set<String>> sources = new HashMap<>();
    private boolean lastRequestFailed;
    private boolean requestWasCut;

    SummaryObserver(RunLog log, ReportedChanges changes) {
        this.log = log;
        this.changes = changes;
    }

    AssistantMessage write(ModelInput input, boolean cut) {
        String mark = Marks.ofSummary(sources.size() + 1);
        sources.put(mark, toldIn(input));
        requestWasCut |= cut;
        log.note(Kind.SUMMARY, "the model writes the summary " + mark);
        return new AssistantMessage("<think>" + ReplyWriter.SECRET + "</think>" + mark + " The user asked about 潮汐. ");
    }

    void ended(Exchange exchange) {
        lastRequestFailed = !exchange.finished();
    }

    void compacted(Compacted pass) {
        changes.compacted(pass, !lastRequestFailed && !requestWasCut);
        requestWasCut = false;
        int limit = pass.cause() == Compacted.Cause.OVERFLOW
                ? Math.min(pass.before().used(), pass.after().window())
                : pass.after().window();
        if (pass.after().used() + ROOM_FOR_A_SUMMARY > limit) {
            changes.summaryLost();
        }
    }

    void check(ModelInput input, List<Entry> history) {
        List<Entry> compacted = history.stream()
                .filter(entry -> entry.status() == Status.IN_SUMMARY)
                .toList();
        Set<String> told = compacted.isEmpty() ? Set.of() : toldIn(input);
        for (Entry entry : compacted) {
            Marks.first(entry.message().content())
                    .filter(mark -> !told.contains(mark))
                    .ifPresent(mark -> log.broken(
                            Invariant.SUMMARY_SENT,
                            HistoryObserver.describe(entry.message()) + " was compacted, but " + whyUntold(mark)));
        }
    }

    private String whyUntold(String mark) {
        return sources.values().stream().anyMatch(marks -> marks.contains(mark))
                ? "the summary that was written from it did not reach the model"
                : "no summary was written from it, though the model could have written one";
    }

    private Set<String> toldIn(ModelInput input) {
        Set<String> marks = Marks.in(input.text());
        var told = new HashSet<>(marks);
        marks.forEach(mark -> told.addAll(sources.getOrDefault(mark, Set.of())));
        return told;
    }
}
