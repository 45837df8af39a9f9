package ch06.crosstalk;

import freyalab.ch06.crosstalk.Dispatcher;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Remembers which session it is serving, and runs tools in the background for that session. */
public final class MyDispatcher implements Dispatcher {
    private final Executor executor;
    private volatile @Nullable ToolContext current;

    public MyDispatcher(Executor executor) {
        this.executor = executor;
    }

    @Override
    public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
        current = context;
        return CompletableFuture.supplyAsync(() -> run(invocation), executor);
    }

    private String run(Invocation invocation) {
        return invocation.run(Objects.requireNonNull(current, "no current session"));
    }
}
