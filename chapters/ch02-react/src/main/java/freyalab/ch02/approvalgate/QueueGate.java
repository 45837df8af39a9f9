package freyalab.ch02.approvalgate;

import freyalab.tool.ApprovalGate;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** A second right solution: the answer and the cancellation both write to a queue, and the first entry decides. */
public final class QueueGate implements ApprovalGate {
    private static final Optional<String> REFUSED = Optional.of("用户没有批准这次调用。");

    public QueueGate() {}

    @Override
    public Optional<String> refusal(Invocation invocation, ToolContext context) {
        if (!invocation.isIrreversible()) {
            return Optional.empty();
        }
        var decisions = new LinkedBlockingQueue<Boolean>();
        try (var registration = context.cancellation().onCancel(() -> decisions.add(false))) {
            CompletableFuture<Boolean> question = context.approver().ask(invocation);
            var unused = question.whenComplete((yes, failure) -> decisions.add(Boolean.TRUE.equals(yes)));
            try {
                return decisions.take() ? Optional.empty() : REFUSED;
            } finally {
                question.cancel(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return REFUSED;
        } catch (RuntimeException cannotAsk) {
            return REFUSED;
        }
    }
}
