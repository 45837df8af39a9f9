package freyalab.tool;

import freyalab.support.Slot;
import java.util.Optional;

/** Decides whether a call may run. One gate serves every session, from any thread. */
@FunctionalInterface
public interface ApprovalGate {
    Slot<ApprovalGate> SLOT = new Slot<>("approvalGate");

    /** Empty if the call may run; otherwise the reason why not, which the model will observe. May block. */
    Optional<String> refusal(Invocation invocation, ToolContext context);
}
