package freyalab.ch05.parallelcalls;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.CallOrder;
import freyalab.tool.ParallelCalls;

public final class ParallelCallsLab {
    public static final Lab<CallOrder> LAB = Lab.define("ch05/parallel-calls", 2, CallOrder.class)
            .title("Two calls of one tool swap their answers")
            .symptoms("""
                    The model looks up two cities at once, and gives each the other's weather.
                    The model writes a file and reads it in the same reply, and gets the old text.
                    """)
            .keywords(
                    "parallel function calling, out of order, swapped results, Promise.all, functionResponse, stale read")
            .takes(20, "loops and arrays; you need no threads")
            .task("""
                    Start each call once, in call order. Store exactly one result for each, in call order too.
                    Calls run side by side, up to maxRunning at once. A call runs until awaitNext() has returned it.
                    A call that runs alone starts when all results before it are stored, and its own result is
                    stored before the next call starts. Two calls may be equal, even in their ids.
                    If result() throws, store ToolErrors.resultOf(call, exception), and go on.
                    If store() throws, let that exception through at once.
                    Use the calls on the calling thread only. One instance serves many replies at once.
                    Stretch: never wait while a call could start or a result could be stored.
                    """)
            .naive(NaiveCallOrder.class)
            .fails("call-order", "in the place of")
            .fails("writes-alone", "runs alone")
            .fails("any-reply", "call")
            .fails("no-idle-wait", "in the place of")
            .nearMiss(
                    NearMisses.OneAfterAnother.class,
                    "It runs one call after another. The order is right, and the user waits for the sum of all times.",
                    "side-by-side",
                    "any-reply",
                    "no-idle-wait")
            .nearMiss(
                    NearMisses.AllOrNothing.class,
                    "It lets one tool's exception through, and the results of the other calls are lost.",
                    "keeps-siblings",
                    "disk-fails",
                    "any-reply",
                    "no-idle-wait")
            .nearMiss(
                    NearMisses.OnlySortsResults.class,
                    "It sorts the results, but runs a write beside the other calls, so a read can overtake it.",
                    "writes-alone",
                    "any-reply")
            .nearMiss(
                    NearMisses.WaitsOnlyBeforeAWrite.class,
                    "A write waits for the calls before it, but the calls after it do not wait for the write.",
                    "writes-alone",
                    "any-reply",
                    "no-idle-wait")
            .nearMiss(
                    NearMisses.StoresAtTheEnd.class,
                    "It stores nothing until all calls have ended, so a crash loses the record of a finished write.",
                    "writes-alone",
                    "any-reply",
                    "no-idle-wait")
            .nearMiss(
                    NearMisses.SortsById.class,
                    "It finds each result by its call's id, so two calls with the same id get the same result.",
                    "call-order",
                    "any-reply",
                    "no-idle-wait")
            .nearMiss(
                    NearMisses.AllAtOnce.class,
                    "It has no limit, so a reply with a thousand calls takes a thousand threads.",
                    "bounded",
                    "any-reply")
            .nearMiss(
                    NearMisses.CatchesTheDisk.class,
                    "It takes a failure of the disk for the tool's, so a call that worked is stored as failed.",
                    "disk-fails")
            .alternative(EventLoopOrder.class)
            .fills((parts, version) -> parts.wire(CallOrder.SLOT, w -> version.create(CallOrder.MAX_RUNNING)))
            .caughtBy(Invariant.CALLS_IN_ORDER)
            .reference(ParallelCalls.class);

    private ParallelCallsLab() {}
}
