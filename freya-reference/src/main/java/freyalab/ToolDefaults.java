package freyalab;

import freyalab.config.ToolSettings;
import freyalab.support.Scheduler;
import freyalab.tool.ApprovalGate;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.AskFirstGate;
import freyalab.tool.CallDispatcher;
import freyalab.tool.CallOrder;
import freyalab.tool.CallStarter;
import freyalab.tool.ParallelCalls;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.SchemaArgumentCheck;
import freyalab.tool.StoppingTimeLimit;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolDispatcher;
import freyalab.tool.ToolRunner;
import freyalab.tool.ToolSource;
import freyalab.tool.ToolTimeouts;
import java.util.List;

/** The parts that check and run tool calls. */
final class ToolDefaults {
    private ToolDefaults() {}

    static Parts addTo(Parts parts) {
        return parts.with(ToolSource.SLOT, List.of())
                .withWorkspace(RealPathWorkspace::new)
                .withArgumentCheck(new SchemaArgumentCheck())
                .withApprovalGate(new AskFirstGate())
                .wire(CallDispatcher.SLOT, w -> new ToolDispatcher(w.get(Parts.TOOL_EXECUTOR)))
                .wire(ToolTimeouts.SLOT, w -> timeouts(w.config().tools()))
                .wire(TimeLimit.SLOT, w -> new StoppingTimeLimit(w.get(Scheduler.SLOT)))
                .with(CallOrder.SLOT, new ParallelCalls(CallOrder.MAX_RUNNING))
                .wire(ToolRunner.SLOT, w -> new ToolRunner(w.get(CallOrder.SLOT), starter(w)));
    }

    private static ToolTimeouts timeouts(ToolSettings settings) {
        return new ToolTimeouts(settings.timeout().orElse(ToolTimeouts.DEFAULT), settings.timeouts());
    }

    private static CallStarter starter(Wiring w) {
        return new CallStarter(
                w.get(ArgumentCheck.SLOT),
                w.get(ApprovalGate.SLOT),
                w.get(CallDispatcher.SLOT),
                w.get(TimeLimit.SLOT),
                w.get(ToolTimeouts.SLOT));
    }
}
