package freyalab.ch04.tooltimeout;

import freyalab.message.ToolCall;
import freyalab.support.Cancellation;
import freyalab.support.Scheduler;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Waits for the tool. A user who finds it too slow can stop the turn. */
public final class NaiveTimeLimit implements TimeLimit {
    @SuppressWarnings("unused")
    private final Scheduler scheduler;

    public NaiveTimeLimit(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
        Runnable onStart = () -> {};
        return work.submit(turn, onStart);
    }
}
