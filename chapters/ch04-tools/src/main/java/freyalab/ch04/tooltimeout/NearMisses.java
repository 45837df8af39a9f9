package freyalab.ch04.tooltimeout;

import static freyalab.tool.ToolStatus.State.UNKNOWN;
import static java.util.concurrent.CompletableFuture.completedFuture;

import freyalab.message.ToolCall;
import freyalab.support.Cancellation;
import freyalab.support.Scheduler;
import freyalab.tool.StoppingTimeLimit;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolResult;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Tempting fixes. Each ends the wait, and gets one other thing wrong. */
@SuppressWarnings("FutureReturnValueIgnored")
final class NearMisses {
    private NearMisses() {}

    private static TimeLimit right(Scheduler scheduler) {
        return new StoppingTimeLimit(scheduler);
    }

    public record TriesAgain(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler)
                    .run(call, limit, turn, work)
                    .thenCompose(first -> first.state() == UNKNOWN
                            ? right(scheduler).run(call, limit, turn, work)
                            : completedFuture(first));
        }
    }

    public record ReportsFailure(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler)
                    .run(call, limit, turn, work)
                    .thenApply(result ->
                            result.state() == UNKNOWN ? ToolResult.failed(call, call.name() + " timed out") : result);
        }
    }

    /** Saves a late result, so that the model's second try of the call need not run. */
    public static final class KeepsLateResults implements TimeLimit {
        private final Map<ToolCall, ToolResult> late = new ConcurrentHashMap<>();
        private final TimeLimit right;

        public KeepsLateResults(Scheduler scheduler) {
            right = right(scheduler);
        }

        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            ToolResult saved = late.remove(call);
            if (saved != null) {
                return completedFuture(saved);
            }
            return right.run(
                    call,
                    limit,
                    turn,
                    (stop, onStart) -> work.submit(stop, onStart).thenApply(result -> {
                        if (stop.isCancelled() && !turn.isCancelled()) {
                            late.put(call, result);
                        }
                        return result;
                    }));
        }
    }

    public record CountsTheWait(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler).run(call, limit, turn, (stop, onStart) -> {
                onStart.run();
                return work.submit(stop, () -> {});
            });
        }
    }

    public record OnlyStopsWaiting(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler).run(call, limit, turn, (stop, onStart) -> work.submit(turn, onStart));
        }
    }

    public record CancelsTheTurn(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler).run(call, limit, turn, (stop, onStart) -> {
                stop.onCancel(turn::cancel);
                return work.submit(stop, onStart);
            });
        }
    }

    public record IgnoresTheTurn(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler).run(call, limit, new Cancellation(), work);
        }
    }

    /** Tells the tool to stop, and only then reports the time-out. */
    public record StopsFirst(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            var own = new Cancellation();
            Scheduler stopsFirst = (delay, report) -> scheduler.schedule(delay, () -> {
                own.cancel();
                report.run();
            });
            return right(stopsFirst).run(call, limit, turn, (stop, onStart) -> {
                stop.onCancel(own::cancel);
                return work.submit(own, onStart);
            });
        }
    }

    public record EveryErrorIsUnknown(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            return right(scheduler)
                    .run(call, limit, turn, work)
                    .exceptionally(thrown -> new ToolResult(call, UNKNOWN, call.name() + " timed out"));
        }
    }

    public record LeavesTheTimer(Scheduler scheduler) implements TimeLimit {
        @Override
        public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
            Scheduler neverWithdrawn = (delay, task) -> {
                scheduler.schedule(delay, task);
                return () -> {};
            };
            return right(neverWithdrawn).run(call, limit, turn, work);
        }
    }
}
