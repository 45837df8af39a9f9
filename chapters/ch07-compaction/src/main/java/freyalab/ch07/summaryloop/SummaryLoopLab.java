package freyalab.ch07.summaryloop;

import freyalab.compaction.BoundedPass;
import freyalab.compaction.CompactionPass;
import freyalab.compaction.HistoryCut;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.token.TokenCounter;

public final class SummaryLoopLab {
    public static final Lab<Pass> LAB = Lab.define("ch07/summary-loop", 3, Pass.class)
            .title("A wordy summary is summarised for ever")
            .takes(30, "the safe-cut lab, exceptions")
            .task("""
                    Compact a history with one call to the summariser at most, whatever it answers.
                    The result must be one that goal.allows(summary, kept), and must list what it removed.
                    Cut the summary to goal.summaryTokens(). If it is blank, or the summariser fails, keep the previous one.
                    freyalab.compaction.Shortener cuts oversized tool results. If nothing can make the history fit,
                    throw a freyalab.provider.ModelException of kind OVERFLOW, with goal.limit() in its message.
                    """)
            .naive(NaiveSummaryPass.class)
            .fails("one-call", "still summarising")
            .fails("capped-summary", "still summarising")
            .fails("no-summary", "the previous summary")
            .fails("nothing-lost", "the pass threw")
            .fails("huge-message", "still summarising")
            .fails("says-why", "still summarising")
            .fails("tight-limit", "still summarising")
            .nearMiss(
                    NearMisses.EmptyChangesNothing.class,
                    "After an empty summary it leaves the history as it was, so the call overflows.",
                    "no-summary")
            .nearMiss(
                    NearMisses.NeverShortens.class,
                    "It only drops whole messages, so one huge result is never reduced.",
                    "huge-message")
            .nearMiss(
                    NearMisses.FallbackKeepsNoRecord.class,
                    "Its fallback cuts the history, but keeps no record of what it cut.",
                    "nothing-lost")
            .nearMiss(
                    NearMisses.TrustsTheModel.class,
                    "It has no loop, but trusts the model to keep to the length that it was given.",
                    "capped-summary",
                    "tight-limit")
            .fills((parts, version) -> parts.wire(
                    CompactionPass.SLOT,
                    w -> summariser -> version.create(w.get(HistoryCut.SLOT), summariser, w.get(TokenCounter.SLOT))))
            .caughtBy(Invariant.TURNS_END)
            .reference(BoundedPass.class);

    private SummaryLoopLab() {}
}
