package freyalab.ch04.tooltimeout;

import freyalab.kit.time.VirtualClock;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus.State;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A tool that follows a plan on virtual time, and notes what it is told. */
final class FakeWork implements TimeLimit.Work {
    static final long NEVER = Long.MAX_VALUE;

    final ToolResult result;
    final RuntimeException exception = new IllegalStateException("the bank is closed");
    int submits;
    long toldToStopAt = NEVER;
    boolean submittedOnAnotherThread;

    private final Plan plan;
    private final VirtualClock clock;
    private final boolean sameThread;
    private final Thread caller = Thread.currentThread();

    /** @param sameThread whether the wait and the tool both pass inside {@code submit}, as with {@code Runnable::run} */
    FakeWork(Plan plan, int number, VirtualClock clock, boolean sameThread) {
        this.plan = plan;
        this.clock = clock;
        this.sameThread = sameThread;
        State state = plan.ending() == Plan.Ending.DENIED ? State.DENIED : State.COMPLETED;
        result = new ToolResult(plan.call(), state, "the answer to call " + number);
    }

    @Override
    public CompletableFuture<ToolResult> submit(Cancellation stop, Runnable onStart) {
        var outcome = new CompletableFuture<ToolResult>();
        submittedOnAnotherThread |= !Thread.currentThread().equals(caller);
        // A version that tries again and again gets no answer to its third try, so the run ends.
        if (++submits > 2) {
            return outcome;
        }
        stop.onCancel(
                () -> toldToStopAt = Math.min(toldToStopAt, clock.elapsed().toMillis()));
        after(plan.waits(), () -> {
            if (plan.ending() == Plan.Ending.DENIED) {
                outcome.complete(result);
                return;
            }
            onStart.run();
            stop.onCancel(() -> react(outcome));
            after(plan.runs(), () -> end(outcome));
        });
        return outcome;
    }

    private void after(long millis, Runnable step) {
        if (sameThread) {
            clock.advance(Duration.ofMillis(millis));
            step.run();
        } else if (millis == 0) {
            step.run();
        } else if (millis < Plan.FOR_EVER) {
            clock.schedule(Duration.ofMillis(millis), step);
        }
    }

    private void end(CompletableFuture<ToolResult> outcome) {
        if (plan.ending() == Plan.Ending.THROWS) {
            outcome.completeExceptionally(exception);
        } else {
            outcome.complete(result);
        }
    }

    private void react(CompletableFuture<ToolResult> outcome) {
        if (plan.reaction() == Plan.Reaction.THROWS) {
            outcome.completeExceptionally(new CancelledException());
        } else if (plan.reaction() == Plan.Reaction.RETURNS) {
            outcome.complete(new ToolResult(plan.call(), State.COMPLETED, "half of the answer"));
        }
    }
}
