package freyalab.tool;

import freyalab.message.ToolCall;
import freyalab.support.Cancellation;
import freyalab.support.LabOnly;
import freyalab.support.Scheduler;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * At the limit, tells the tool to stop and the model that the outcome is unknown. Each call has a future of its own.
 * The tool and the timer race to complete it, and whichever comes second changes nothing.
 */
@LabOnly
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks only complete a future or withdraw a registration.
public final class StoppingTimeLimit implements TimeLimit {
    private final Scheduler scheduler;

    public StoppingTimeLimit(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
        var result = new CompletableFuture<ToolResult>();
        // The tool has its own cancellation, because the turn and the other calls must go on.
        var stop = new Cancellation();
        closeWhenDone(result, turn.onCancel(stop::cancel));

        Runnable timeOut = () -> {
            // The result comes first. A tool that is told to stop may throw at once, and that would read as a failure.
            if (result.complete(unknown(call, limit))) {
                stop.cancel();
            }
        };
        Runnable startTimer = () -> closeWhenDone(result, scheduler.schedule(limit, timeOut));
        work.submit(stop, startTimer).whenComplete((value, failure) -> {
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }

    private static void closeWhenDone(CompletableFuture<ToolResult> result, Cancellation.Registration registration) {
        result.whenComplete((value, failure) -> registration.close());
    }

    private static ToolResult unknown(ToolCall call, Duration limit) {
        String seconds =
                BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
        return new ToolResult(
                call,
                ToolStatus.State.UNKNOWN,
                "Outcome unknown: " + call.name() + " gave no result within " + seconds + " s, and was told to stop."
                        + " It may have taken effect, or may still do so. Check before you call it again.");
    }
}
