package freyalab.ch06.crosstalk;

import freyalab.Parts;
import freyalab.kit.lab.Lab;
import freyalab.tool.CallDispatcher;
import freyalab.tool.ToolDispatcher;

public final class CrossTalkLab {
    public static final Lab<Dispatcher> LAB = Lab.define("ch06/cross-talk", 1, Dispatcher.class)
            .title("One user's tool reads another user's data")
            .takes(10, "lambdas, Executor and CompletableFuture")
            .task("""
                    Run each tool call on the executor, with the context that it was dispatched with.
                    That must hold however many sessions are waiting, whichever thread runs the call,
                    and whatever the model wrote in its arguments.
                    """)
            .naive(NaiveDispatcher.class)
            .fails("two-sessions", "A's call returned \"B's private note\"")
            .nearMiss(
                    NearMisses.InThreadLocal.class,
                    "It keeps the session on the caller's thread, but the tool runs on another.",
                    "two-sessions",
                    "pool-thread")
            .nearMiss(
                    NearMisses.IdFromArguments.class,
                    "It lets the model's arguments name the session, so whoever steers the model picks the victim.",
                    "forged-id")
            .nearMiss(
                    NearMisses.OneAtATime.class,
                    "It guards the shared field with a lock. That is safe, but one slow tool now stalls every user.",
                    "side-by-side")
            .fills((parts, version) -> parts.wire(CallDispatcher.SLOT, w -> version.create(w.get(Parts.TOOL_EXECUTOR))))
            .reference(ToolDispatcher.class);

    private CrossTalkLab() {}
}
