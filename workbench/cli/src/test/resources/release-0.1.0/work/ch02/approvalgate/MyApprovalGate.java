package ch02.approvalgate;

import freyalab.tool.ApprovalGate;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Lets an irreversible call through only on a person's yes to that very call. It looks at what the call would do, never
 * at why the model wants it, and it remembers no answer.
 */
public final class MyApprovalGate implements ApprovalGate {
    public MyApprovalGate() {}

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
