package freyalab.ch04.tooltimeout;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.support.Scheduler;
import freyalab.tool.StoppingTimeLimit;
import freyalab.tool.TimeLimit;

public final class ToolTimeoutLab {
    public static final Lab<TimeLimit> LAB = Lab.define("ch04/tool-timeout", 4, TimeLimit.class)
            .title("A tool never returns")
            .symptoms("""
                    A tool shows "running" for ever, and the turn hangs with no error.
                    After a slow payment timed out, the customer was charged twice.
                    """)
            .keywords("timeout, deadline, stuck tool, frozen, spinner, double charge, idempotent, orTimeout")
            .takes(25, "lambdas and CompletableFuture")
            .task("""
                    Submit the work exactly once, on the calling thread, and return without waiting for it.
                    If it ends in time, your future ends the same way, and the tool is not told to stop.
                    The limit counts from onStart, which may come inside submit(), later or never. Use the scheduler.
                    At the limit, the future gets a result for this call with the state UNKNOWN and a text that
                    names the tool. Whatever the tool does then, or later, changes no result.
                    Give the tool a Cancellation of its own. Cancel it at the limit, and when the turn is cancelled.
                    Never cancel the turn. When your future ends, close your timer and your listener on the turn.
                    One instance serves many calls at once, and two calls may be equal.
                    """)
            .naive(NaiveTimeLimit.class)
            .fails("ends-at-limit", "still waiting")
            .fails("outcome-unknown", "still waiting")
            .fails("told-to-stop", "never told to stop")
            .fails("wait-is-free", "still waiting")
            .fails("late-result", "outcome is unknown")
            .fails("nothing-left", "had ended")
            .fails("any-calls", "limit")
            .nearMiss(
                    NearMisses.TriesAgain.class,
                    "It runs the tool again after the time-out. The first run may have worked, so the customer pays twice.",
                    "ends-at-limit",
                    "never-again",
                    "wait-is-free",
                    "any-calls")
            .nearMiss(
                    NearMisses.ReportsFailure.class,
                    "It reports a failure for what may have happened, so the model tries again.",
                    "outcome-unknown",
                    "late-result",
                    "any-calls")
            .nearMiss(
                    NearMisses.KeepsLateResults.class,
                    "It saves a late result for the next equal call, so an old answer lands in a later turn.",
                    "late-result",
                    "any-calls")
            .nearMiss(
                    NearMisses.CountsTheWait.class,
                    "It starts the timer before the tool starts, so a user who takes time to approve uses up the limit.",
                    "wait-is-free",
                    "any-calls")
            .nearMiss(
                    NearMisses.OnlyStopsWaiting.class,
                    "It stops waiting, but never tells the tool, which goes on working.",
                    "told-to-stop",
                    "nothing-left",
                    "any-calls")
            .nearMiss(
                    NearMisses.CancelsTheTurn.class,
                    "It stops the tool by cancelling the turn, so the other calls stop too, and the user gets no answer.",
                    "told-to-stop",
                    "any-calls")
            .nearMiss(
                    NearMisses.IgnoresTheTurn.class,
                    "The tool's own cancellation does not follow the turn's, so the user can no longer stop the tool.",
                    "told-to-stop",
                    "any-calls")
            .nearMiss(
                    NearMisses.StopsFirst.class,
                    "It tells the tool to stop before the result is decided, so the tool's reaction becomes the result.",
                    "outcome-unknown",
                    "any-calls")
            .nearMiss(
                    NearMisses.LeavesTheTimer.class,
                    "It leaves the timer of a call that has ended, which keeps the result in memory until the limit.",
                    "nothing-left",
                    "any-calls")
            .nearMiss(
                    NearMisses.EveryErrorIsUnknown.class,
                    "It takes every exception for a time-out, so the model never reads why a tool failed.",
                    "in-time",
                    "any-calls")
            .alternative(CallWatcher.class)
            .fills((parts, version) -> parts.wire(TimeLimit.SLOT, w -> version.create(w.get(Scheduler.SLOT))))
            .caughtBy(Invariant.SLOW_TOOL_STOPPED)
            .reference(StoppingTimeLimit.class);

    private ToolTimeoutLab() {}
}
