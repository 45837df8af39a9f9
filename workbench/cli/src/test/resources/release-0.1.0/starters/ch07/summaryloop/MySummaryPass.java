package ch07.summaryloop;

import freyalab.ch07.summaryloop.Pass;
import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.compaction.HistoryCut;
import freyalab.compaction.Summariser;
import freyalab.message.Message;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;

/** Replaces the old messages with a summary, and goes on until the history is under the mark. */
public final class MySummaryPass implements Pass {
    private final HistoryCut cut;
    private final Summariser summariser;

    public MySummaryPass(HistoryCut cut, Summariser summariser, TokenCounter tokens) {
        this.cut = cut;
        this.summariser = summariser;
    }

    @Override
    public Compaction compact(String previousSummary, List<Message> messages, Goal goal) {
        String summary = previousSummary;
        List<Message> kept = messages;
        var removed = new ArrayList<Message>();
        while (goal.size().applyAsInt(summary, kept) > goal.target()) {
            List<Message> recent = cut.keep(kept, goal.turns(), goal::isMetBy);
            List<Message> old = Compaction.leftOut(kept, recent);
            summary = summariser.summarise(summary, old, goal.summaryTokens());
            removed.addAll(old);
            kept = recent;
        }
        return new Compaction(summary, kept, removed);
    }
}
