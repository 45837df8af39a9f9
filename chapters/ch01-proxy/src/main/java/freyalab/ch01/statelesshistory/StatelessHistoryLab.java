package freyalab.ch01.statelesshistory;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.HistoryRepair;
import freyalab.proxy.HistoryReplay;

public final class StatelessHistoryLab {
    public static final Lab<Replay> LAB = Lab.define("ch01/stateless-history", 1, Replay.class)
            .title("The model forgets your name")
            .symptoms("""
                    The model forgets what the user said one message ago.
                    The first question works, but a follow-up is answered as if the chat had just begun.
                    The server answers 400: "Conversation roles must alternate user/assistant".
                    """)
            .keywords("""
                    no memory, does not remember, amnesia, context is lost, multi-turn, earlier messages,
                    previous turn
                    """)
            .takes(25, "lists, records and instanceof")
            .task("""
                    Turn a stored conversation into the messages of the next request. Send all of it, in order, and
                    change only what you must. All system text goes first, in one message. Leave out a message that
                    has only white space and no attachment or call, but never drop or join the results of calls.
                    No other neighbours have one role: keep two user messages apart with a short assistant message, and
                    join two assistant messages. Joined texts get a line break between them, and a joined message keeps
                    the calls, and the reasoning and signature of the last. All sessions share one instance.
                    Stretch: mend the tool calls that an abort or a confused model left behind, as the lesson says.
                    Each call gets one result, directly after it, a unique id and a JSON object as arguments.
                    The user speaks first, and the model after a tool.
                    """)
            .naive(NaiveHistoryReplay.class)
            .fails("remembers", "\"My name is")
            .fails("system-first", "a system message is not first")
            .fails("neighbours", "is gone")
            .fails("no-empty-message", "is gone")
            .fails("calls-and-results", "is gone")
            .fails("any-mixture", "stored")
            .fails("many-sessions", "is gone")
            .fails("broken-calls", "answers no open call")
            .fails("any-history", "stored")
            .fails("unanswered-stays-apart", "is gone")
            .nearMiss(
                    NearMisses.AsStored.class,
                    "It sends what is stored, so one failed turn leaves two user messages side by side for ever.",
                    "system-first",
                    "neighbours",
                    "no-empty-message",
                    "unanswered-stays-apart",
                    "any-mixture",
                    "calls-and-results",
                    "broken-calls",
                    "any-history")
            .nearMiss(
                    NearMisses.LastTen.class,
                    "It sends the last few messages, so the model still forgets, only later.",
                    "remembers",
                    "any-mixture",
                    "any-history")
            .nearMiss(
                    NearMisses.DropsTheEarlier.class,
                    "Of two user messages in a row it keeps the later. The request is valid, but the question is gone.",
                    "neighbours",
                    "unanswered-stays-apart",
                    "any-mixture",
                    "any-history")
            .nearMiss(
                    NearMisses.JoinsPrompts.class,
                    "It joins two user messages in a row, so the model carries out an order that the user stopped.",
                    "neighbours",
                    "unanswered-stays-apart",
                    "any-mixture",
                    "any-history")
            .nearMiss(
                    NearMisses.LeavesCallOpen.class,
                    "It sends only the results that were stored, so after an abort every later request is refused.",
                    "calls-and-results",
                    "any-history")
            .nearMiss(
                    NearMisses.AlwaysSystem.class,
                    "With no system text it still sends a system message, and a strict server refuses an empty one.",
                    "first-turn",
                    "remembers",
                    "neighbours",
                    "no-empty-message",
                    "unanswered-stays-apart",
                    "any-mixture",
                    "calls-and-results",
                    "broken-calls",
                    "any-history")
            .nearMiss(
                    NearMisses.DropsBlankResults.class,
                    "It drops a blank result like any blank message, so a tool with no output leaves a call open.",
                    "no-empty-message",
                    "any-mixture")
            .nearMiss(
                    NearMisses.SharedList.class,
                    "It builds every request in one list, so a session can send another session's conversation.",
                    "many-sessions")
            .alternative(OnePassReplay.class)
            .fills((parts, version) -> parts.wire(HistoryRepair.SLOT, w -> version.create()))
            .caughtBy(Invariant.NOTHING_MISSING)
            .reference(HistoryReplay.class);

    private StatelessHistoryLab() {}
}
