package freyalab.tool;

import freyalab.support.Slot;
import java.util.concurrent.CompletableFuture;

/** Runs the tool calls of every session. */
@FunctionalInterface
public interface CallDispatcher {
    Slot<CallDispatcher> SLOT = new Slot<>("callDispatcher");

    /**
     * Starts the call. The future holds the tool's result, or fails with what the tool threw. The call's time limit
     * counts from {@link Invocation#run}.
     */
    CompletableFuture<String> dispatch(Invocation invocation, ToolContext context);
}
