package freyalab.tool;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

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
        } catch (RuntimeException noAnswer) {
            return Optional.of("Denied: this call needs the user's approval, and none was given.");
        }
    }

    private static boolean saysYes(Invocation invocation, ToolContext context) {
        CompletableFuture<Boolean> answer = context.approver().ask(invocation);
        try (var registration = context.cancellation().onCancel(() -> answer.cancel(false))) {
            return answer.join();
        }
    }
}
