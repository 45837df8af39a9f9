package freyalab.ch06.crosstalk;

import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** Makes each call a job that holds its own context and completes its own future. A rejection fails that future. */
public record JobDispatcher(Executor executor) implements Dispatcher {
    private record Job(Invocation invocation, ToolContext context, CompletableFuture<String> outcome)
            implements Runnable {
        @Override
        public void run() {
            try {
                outcome.complete(invocation.run(context));
            } catch (RuntimeException | Error thrown) {
                outcome.completeExceptionally(thrown);
            }
        }
    }

    @Override
    public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
        var job = new Job(invocation, context, new CompletableFuture<>());
        try {
            executor.execute(job);
        } catch (RejectedExecutionException e) {
            job.outcome().completeExceptionally(e);
        }
        return job.outcome();
    }
}
