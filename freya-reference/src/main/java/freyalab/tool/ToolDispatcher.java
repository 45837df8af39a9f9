package freyalab.tool;

import freyalab.support.LabOnly;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Runs the calls of all sessions on one executor. It has no "current session": each task carries its own context, so
 * it does not matter when it runs, or on which thread.
 */
@LabOnly
public final class ToolDispatcher implements CallDispatcher {
    private final Executor executor;

    public ToolDispatcher(Executor executor) {
        this.executor = executor;
    }

    /** Starts the call. The future holds the tool's result, or fails with what the tool threw. */
    @Override
    public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
        return CompletableFuture.supplyAsync(() -> invocation.run(context), executor);
    }
}
