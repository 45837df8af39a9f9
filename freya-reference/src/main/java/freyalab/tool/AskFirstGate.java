package freyalab.tool;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * Allows an irreversible call only if a person approves that same call. It looks at what the call would do, never
 * at why the model wants it, and it remembers no answer.
 */
public final class AskFirstGate implements ApprovalGate {
    public AskFirstGate() {}

    @Override
    public Optional<String> refusal(Invocation invocation, ToolContext context) {
        if (!invocation.isIrreversible()) {
            return Optional.empty();
        }
        try {
            return saysYes(invocation, context)
                    ? Optional.empty()
                    : Optional.of("Denied: the user refused this call. Do not try it again.");
        } catch (ExecutionException | RuntimeException noAnswer) {
            return Optional.of("Denied: this call needs the user's approval, and none was given.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("Denied: the wait for the user's approval was interrupted.");
        }
    }

    private static boolean saysYes(Invocation invocation, ToolContext context)
            throws ExecutionException, InterruptedException {
        CompletableFuture<Boolean> answer = context.approver().ask(invocation);
        try (var registration = context.cancellation().onCancel(() -> answer.cancel(false))) {
            return answer.get();
        } finally {
            answer.cancel(false); // After an interrupt, the question is still open.
        }
    }
}
