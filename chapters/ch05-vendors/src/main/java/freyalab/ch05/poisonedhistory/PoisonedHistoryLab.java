package freyalab.ch05.poisonedhistory;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.refusal.HalvingSearch;
import freyalab.refusal.RefusalSearch;

public final class PoisonedHistoryLab {
    public static final Lab<RefusalSearch> LAB = Lab.define("ch05/poisoned-history", 3, RefusalSearch.class)
            .title("One refused message fails every later turn")
            .symptoms("""
                    After one "Content Exists Risk", even a plain hello is refused in that chat.
                    The agent read a web page, and now that session is stuck for good, while new sessions work.
                    """)
            .keywords("""
                    wedged session, bricked conversation, moderation, content filter, data_inspection_failed,
                    sensitive word, bad image in history, bisect
                    """)
            .takes(25, "tool calls and their results (ch04)")
            .task("""
                    A call has failed. Find out why with probes, and do not change the history.
                    Return Unknown if the server refuses even an empty probe, and Accepted if it takes the whole
                    history. Otherwise return Refused, with every message that is refused on its own, and no other.
                    A tool result can be sent only behind the reply that made its call, so it is refused if that is.
                    If no message is refused on its own, return RefusedTogether. If a probe throws, let it through.
                    Stretch: find one message among 1,000 with 60 probes at most. And do not blame the history wrongly
                    when the server fails one probe, every second probe, or all probes from some moment on.
                    """)
            .naive(NaiveRefusalSearch.class)
            .fails("refused-prompt", "That should be Refused")
            .fails("every-message", "That should be Refused")
            .fails("tool-results", "That should be Refused")
            .fails("history-intact", "That should be Refused")
            .fails("any-history", "That should be Refused")
            .fails("few-probes", "That should be Refused")
            .fails("unsteady-server", "That should be Refused")
            .nearMiss(
                    NearMisses.DropsPromptOnAnyError.class,
                    "It drops the newest prompt after any error, so an outage costs what the user said.",
                    "outage",
                    "every-message",
                    "tool-results",
                    "other-error",
                    "any-history",
                    "few-probes",
                    "unsteady-server")
            .nearMiss(
                    NearMisses.BlamesThePrompt.class,
                    "It takes the newest prompt out, but a refused tool result or an earlier message stays.",
                    "every-message",
                    "tool-results",
                    "any-history",
                    "few-probes",
                    "unsteady-server")
            .nearMiss(
                    NearMisses.StartsAfresh.class,
                    "It starts a new conversation, so the model forgets every innocent turn.",
                    "refused-prompt",
                    "every-message",
                    "tool-results",
                    "history-intact",
                    "any-history",
                    "few-probes",
                    "unsteady-server")
            .nearMiss(
                    NearMisses.DeletesFromTheLog.class,
                    "It deletes the message from the history, which is the user's only record of it.",
                    "history-intact")
            .nearMiss(
                    NearMisses.FindsOnlyOne.class,
                    "It stops at the first refused message, but an answer often repeats the refused word.",
                    "every-message",
                    "tool-results",
                    "any-history",
                    "unsteady-server")
            .nearMiss(
                    NearMisses.ProbesResultsAlone.class,
                    "It sends a result without its call. The server refuses that probe, so innocent results are lost.",
                    "tool-results",
                    "any-history",
                    "few-probes",
                    "unsteady-server")
            .nearMiss(
                    NearMisses.LeavesResultsBehind.class,
                    "It takes a refused call out and leaves its results, which no server takes without the call.",
                    "tool-results",
                    "any-history",
                    "unsteady-server")
            .nearMiss(
                    NearMisses.AnyErrorIsARefusal.class,
                    "It counts a rate limit as a refusal, although that says nothing about the messages.",
                    "other-error")
            .nearMiss(
                    NearMisses.InfersTheOtherHalf.class,
                    "If one half is taken, it blames the other unasked. But they may be refused only together.",
                    "any-history",
                    "unsteady-server")
            .alternative(RunByRunSearch.class)
            .fills((parts, version) -> parts.with(RefusalSearch.SLOT, version.create()))
            .caughtBy(Invariant.NEXT_TURN_WORKS)
            .reference(HalvingSearch.class);

    private PoisonedHistoryLab() {}
}
