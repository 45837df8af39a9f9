package freyalab.ch01.statelesshistory;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.HistoryRepair;
import freyalab.proxy.HistoryReplay;

public final class StatelessHistoryLab {
    public static final Lab<Replay> LAB = Lab.define("ch01/stateless-history", 1, Replay.class)
            .title("The model forgets your name")
            .takes(20, "lists, records and instanceof")
            .task("""
                    Turn a stored conversation into the messages of the next request.
                    Send all of it, with one system message first, no empty message, and no two neighbours of one role.
                    White space counts as no text. Tool results are never merged.
                    Stretch: keep two user messages apart with a short assistant message, and mend the tool calls that
                    an abort or a confused model left behind. Each call gets one result, directly after it, and a
                    unique id and a JSON object as arguments. The user speaks first, and the model after a tool.
                    """)
            .naive(NaiveHistoryReplay.class)
            .fails("remembers", "\"My name is")
            .fails("system-first", "a system message is not first")
            .fails("neighbours", "is gone")
            .fails("no-empty-message", "is gone")
            .fails("calls-and-results", "is gone")
            .fails("broken-calls", "is gone")
            .fails("any-history", "stored")
            .fails("unanswered-stays-apart", "is gone")
            .nearMiss(
                    NearMisses.AsStored.class,
                    "It sends what is stored, so one failed turn leaves two user messages side by side for ever.",
                    "system-first",
                    "neighbours",
                    "no-empty-message",
                    "calls-and-results",
                    "broken-calls",
                    "any-history",
                    "unanswered-stays-apart")
            .nearMiss(
                    NearMisses.LastTen.class,
                    "It sends the last few messages, so the model still forgets, only later.",
                    "remembers")
            .nearMiss(
                    NearMisses.DropsTheEarlier.class,
                    "Of two user messages in a row it keeps the later. The request is valid, but the question is gone.",
                    "neighbours",
                    "any-history",
                    "unanswered-stays-apart")
            .nearMiss(
                    NearMisses.JoinsPrompts.class,
                    "It joins two user messages in a row, so the model carries out an order that the user stopped.",
                    "unanswered-stays-apart")
            .nearMiss(
                    NearMisses.LeavesCallOpen.class,
                    "It leaves a call unanswered after an abort, and every later request is refused.",
                    "calls-and-results",
                    "any-history")
            .fills((parts, version) -> parts.wire(HistoryRepair.SLOT, w -> version.create()))
            .caughtBy(Invariant.NOTHING_MISSING)
            .reference(HistoryReplay.class);

    private StatelessHistoryLab() {}
}
