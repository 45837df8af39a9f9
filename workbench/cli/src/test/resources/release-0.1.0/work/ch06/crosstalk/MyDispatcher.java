package ch06.crosstalk;

import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Runs the calls of all sessions on one executor. It has no "current session": each task carries its own context, so
 * it does not matter when it runs, or on which thread.
 */
public final class MyDispatcher {
    private final Executor executor;

    public MyDispatcher(Executor executor) {
        this.executor = executor;
    }

    /** Starts the call. The future holds the tool's result, or fails with what the tool threw. */
    public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
        return CompletableFuture.supplyAsync(() -> invocation.run(context), executor);
    }
}
