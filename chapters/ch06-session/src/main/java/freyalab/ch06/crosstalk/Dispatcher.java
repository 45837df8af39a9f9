package freyalab.ch06.crosstalk;

import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.concurrent.CompletableFuture;

/** Runs the tool calls of every session. Implementations take the executor to run them on. */
public interface Dispatcher {
    /** Starts the call. The future holds the tool's result, or fails with what the tool threw. */
    CompletableFuture<String> dispatch(Invocation invocation, ToolContext context);
}
