package freyalab.ch07.windowbudget;

import freyalab.compaction.ContextBudget;
import freyalab.compaction.WindowBudget;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class WindowBudgetLab {
    public static final Lab<Budget> LAB = Lab.define("ch07/window-budget", 1, Budget.class)
            .title("A small model overflows before the trigger")
            .takes(15, "what a token is (ch00)")
            .task("""
                    Say how full the window is, and where its two marks stand.
                    The marks are the settings' shares of the window: postCompressThreshold for a background pass,
                    preCompressThreshold for a blocking one. Count all that takes room, for any model that the call may reach.
                    That includes the reply, which may have model.number("maxTokens") tokens.
                    In the gauge, used includes reserved.
                    """)
            .naive(NaiveWindowBudget.class)
            .fails("share-of-window", "no pass")
            .fails("tool-schemas", "no pass")
            .fails("reserved-reply", "no pass")
            .fails("smallest-window", "no pass")
            .fails("reply-limits", "no pass")
            .nearMiss(
                    NearMisses.MessagesOnly.class,
                    "It takes a share of the window, but counts only messages. Tool schemas and the reply need room too.",
                    "tool-schemas",
                    "reserved-reply",
                    "reply-limits")
            .nearMiss(
                    NearMisses.FirstModelOnly.class,
                    "It measures against the first model, so the fallback overflows just when it is needed.",
                    "smallest-window")
            .fills((parts, version) -> parts.wire(
                    ContextBudget.SLOT, w -> size -> version.create(w.config().context(), size)))
            .caughtBy(Invariant.WHOLE_ANSWER)
            .reference(WindowBudget.class);

    private WindowBudgetLab() {}
}
