package freyalab.ch06.crosstalk;

import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** Queues each call together with its context. Each task of the executor runs the oldest call, whichever that is. */
public final class JobQueueDispatcher implements Dispatcher {
    private record Job(Invocation invocation, ToolContext context, CompletableFuture<String> outcome) {}

    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    private final Executor executor;

    public JobQueueDispatcher(Executor executor) {
        this.executor = executor;
    }

    @Override
    public CompletableFuture<String> dispatch(Invocation invocation, ToolContext context) {
        var job = new Job(invocation, context, new CompletableFuture<>());
        jobs.add(job);
        executor.execute(this::runOldest);
        return job.outcome();
    }

    private void runOldest() {
        Job job = jobs.remove();
        try {
            job.outcome().complete(job.invocation().run(job.context()));
        } catch (RuntimeException | Error thrown) {
            job.outcome().completeExceptionally(thrown);
        }
    }
}
