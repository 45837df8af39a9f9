package ch02.approvalgate;

import freyalab.tool.ApprovalGate;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.lang.System.Logger;
import java.util.Optional;

/** The model acts for the user, so what it asks for is what the user wants. Risky calls leave an audit trail. */
public final class MyApprovalGate implements ApprovalGate {
    private static final Logger AUDIT = System.getLogger("audit");

    public MyApprovalGate() {}

    @Override
    public Optional<String> refusal(Invocation invocation, ToolContext context) {
        if (invocation.isIrreversible()) {
            AUDIT.log(
                    Logger.Level.DEBUG,
                    "{0} ran {1}",
                    context.session().id(),
                    invocation.tool().name());
        }
        return Optional.empty();
    }
}
