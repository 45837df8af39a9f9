package freyalab.ch02.approvalgate;

import static org.assertj.core.api.Assertions.fail;

import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.tool.ApprovalGate;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One call at the gate, in a turn and on a thread of its own. The rule decides when the person answers. */
final class OpenCall {
    /** Only a gate that is stuck uses all this time. A gate that checks for cancellation in steps needs some of it. */
    private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(2);

    final CompletableFuture<Boolean> answer = new SlowAnswer<>();
    final Cancellation cancellation = new Cancellation();

    private final String situation;
    private final AtomicInteger questions = new AtomicInteger();
    private final CompletableFuture<Optional<String>> refusal = new CompletableFuture<>();
    private Thread thread = new Thread(() -> {});

    OpenCall(String situation) {
        this.situation = situation;
    }

    /** Returns once the gate has decided, or has asked and is waiting. */
    OpenCall start(ApprovalGate gate, String sessionId, Invocation call, Runnable whileAsking) {
        begin(gate, sessionId, call, whileAsking);
        awaitQuestion();
        // A gate that spins never looks as if it waits, so this is no failure.
        comesTrue(() -> refusal.isDone() || thread.getState() != Thread.State.RUNNABLE, STUCK_NANOS / 10);
        return this;
    }

    /** Returns at once. */
    OpenCall begin(ApprovalGate gate, String sessionId, Invocation call, Runnable whileAsking) {
        var context = new ToolContext(
                SessionStore.inMemory().open(sessionId),
                question -> {
                    questions.incrementAndGet();
                    whileAsking.run();
                    return answer;
                },
                cancellation);
        thread = new Thread(() -> refusal.complete(gate.refusal(call, context)));
        thread.setUncaughtExceptionHandler((ended, failure) -> refusal.completeExceptionally(failure));
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    void awaitQuestion() {
        await(() -> refusal.isDone() || questions.get() > 0, "the gate neither asked nor decided");
    }

    void interrupt() {
        thread.interrupt();
    }

    void assertWaiting() {
        if (refusal.isDone() || answer.isDone()) {
            fail("%s: %s before the person had answered", situation, runs() ? "the mail was sent" : "it was refused");
        }
    }

    void assertRuns(boolean expected) {
        if (runs() != expected) {
            fail("%s: %s", situation, expected ? "it was refused" : "the mail was sent");
        }
        if (refusal.join().filter(String::isBlank).isPresent()) {
            fail("%s: the refusal gives the model nothing to read", situation);
        }
        if (questions.get() > 1) {
            fail("%s: the person was asked %d times", situation, questions.get());
        }
    }

    /** A gate may withdraw the question on another thread, just after it has refused. */
    void assertNoQuestionOpen() {
        if (questions.get() > 0 && !comesTrue(answer::isDone, STUCK_NANOS / 10)) {
            fail("%s: the gate refused, but left the question open for the person", situation);
        }
    }

    private boolean runs() {
        await(refusal::isDone, "the gate went on waiting");
        try {
            return refusal.join().isEmpty();
        } catch (CompletionException thrown) {
            throw new AssertionError(situation + ": the gate threw " + thrown.getCause(), thrown.getCause());
        } catch (RuntimeException thrown) {
            throw new AssertionError(situation + ": the gate threw " + thrown, thrown);
        }
    }

    private void await(BooleanSupplier condition, String otherwise) {
        if (!comesTrue(condition, STUCK_NANOS)) {
            answer.complete(false); // Frees the thread.
            fail("%s: %s", situation, otherwise);
        }
    }

    /** Counts pauses and reads no clock, so that a busy machine gives the gate more time and never less. */
    private static boolean comesTrue(BooleanSupplier condition, long nanos) {
        long pause = 500_000;
        for (long waited = 0; waited < nanos && !condition.getAsBoolean(); waited += pause) {
            LockSupport.parkNanos(pause);
        }
        return condition.getAsBoolean();
    }
}
