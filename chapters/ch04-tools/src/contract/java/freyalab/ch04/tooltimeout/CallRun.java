package freyalab.ch04.tooltimeout;

import static freyalab.ch04.tooltimeout.FakeWork.NEVER;

import freyalab.kit.text.Text;
import freyalab.kit.time.VirtualClock;
import freyalab.support.Cancellation;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus.State;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call that a version has run, and the checks on it. */
final class CallRun {
    private final Plan plan;
    private final FakeWork work;
    private final String situation;
    private final long turnCancelledAt;
    private @Nullable ToolResult result;
    private @Nullable Throwable thrown;
    private long endedAt = NEVER;

    /** @param situation what else happens, for a message */
    CallRun(Plan plan, FakeWork work, String situation, long turnCancelledAt) {
        this.plan = plan;
        this.work = work;
        this.situation = situation;
        this.turnCancelledAt = turnCancelledAt;
    }

    void begin(TimeLimit timeLimit, Cancellation turn, VirtualClock clock) {
        CompletableFuture<ToolResult> future = timeLimit.run(plan.call(), Duration.ofMillis(plan.limit()), turn, work);
        require(future != null, "run() returned null");
        var unused = future.whenComplete((value, failure) -> {
            result = value;
            thrown = failure;
            endedAt = clock.elapsed().toMillis();
        });
    }

    /** Then the user waits for no result, and the task leaves it free. */
    private boolean isCutShort() {
        return turnCancelledAt <= plan.due();
    }

    void assertRunsOnce() {
        boolean mayBeSkipped = turnCancelledAt <= plan.begins();
        require(work.submits > 0 || mayBeSkipped, "the work was never submitted");
        require(work.submits <= 1, "the work was submitted again, so the tool runs twice");
        require(!work.submittedOnAnotherThread, "the work was submitted on another thread");
    }

    void assertEnds() {
        require(endedAt != NEVER, "the turn is still waiting for a result");
    }

    /** @param returnsAt when {@code run} can return at the earliest */
    void assertEndsWhenDue(long returnsAt) {
        if (!isCutShort()) {
            assertEnds();
            long due = Math.max(plan.due(), returnsAt);
            require(endedAt == due, Text.format("the result came at %,d ms, and was due at %,d ms", endedAt, due));
        }
    }

    void assertOutcome() {
        if (isCutShort()) {
            return;
        }
        assertEnds();
        if (plan.timesOut()) {
            require(result != null && result.state() == State.UNKNOWN, "its outcome is unknown, but " + got());
            ToolResult unknown = Objects.requireNonNull(result);
            require(unknown.call().equals(plan.call()), "the result is for another call, " + unknown.call());
            require(unknown.content().contains(plan.call().name()), "the text must name the tool, but " + got());
        } else if (plan.ending() == Plan.Ending.THROWS) {
            require(
                    Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                            .anyMatch(work.exception::equals),
                    "the future must fail with the tool's exception, but " + got());
        } else {
            require(
                    work.result.equals(result),
                    "it ended with " + Text.quote(work.result.content()) + ", but " + got());
        }
    }

    void assertToldToStopWhenDue() {
        if (isCutShort()) {
            assertToldAt(Math.max(turnCancelledAt, plan.begins()), "the user stopped the turn");
        } else if (plan.timesOut()) {
            assertToldAt(plan.due(), "it reached its limit");
        } else {
            require(
                    work.toldToStopAt == NEVER || work.toldToStopAt == turnCancelledAt,
                    Text.format("it ended in time, but was told to stop at %,d ms", work.toldToStopAt));
        }
    }

    private void assertToldAt(long due, String cause) {
        String told = work.toldToStopAt == NEVER
                ? "never told to stop"
                : Text.format("told to stop at %,d ms", work.toldToStopAt);
        require(
                work.toldToStopAt == due || (work.submits == 0 && isCutShort()),
                Text.format("%s at %,d ms, and the tool was %s", cause, due, told));
    }

    /** Only for a turn that is cancelled after the call is due. */
    void assertNoListenerIsLeft() {
        require(
                isCutShort() || plan.timesOut() || work.toldToStopAt == NEVER,
                "the call had ended, but a later cancel of the turn still reached its tool");
    }

    private String got() {
        return result == null
                ? "the future failed with " + thrown
                : "the model reads " + Text.quote(result.content()) + " as " + result.state();
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new AssertionError(plan + situation + ": " + otherwise);
        }
    }
}
