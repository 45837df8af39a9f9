package freyalab;

import freyalab.tool.ApprovalGate;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.CallStarter;
import freyalab.tool.ToolRunner;
import freyalab.tool.ParallelCalls;
import freyalab.tool.CallOrder;
import freyalab.tool.StoppingTimeLimit;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolTimeouts;
import freyalab.support.Scheduler;
import java.util.Map;
import freyalab.tool.AskFirstGate;
import freyalab.tool.CallDispatcher;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.SchemaArgumentCheck;
import freyalab.tool.ToolDispatcher;
import freyalab.tool.ToolSource;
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
                .wire(ToolTimeouts.SLOT, w -> new ToolTimeouts(ToolTimeouts.DEFAULT, Map.of()))
                .wire(TimeLimit.SLOT, w -> new StoppingTimeLimit(w.get(Scheduler.SLOT)))
                .with(CallOrder.SLOT, new ParallelCalls(CallOrder.MAX_RUNNING))
                .wire(ToolRunner.SLOT, w -> new ToolRunner(w.get(CallOrder.SLOT), starter(w)));
    }

    private static CallStarter starter(Wiring w) {
        return new CallStarter(w.get(ArgumentCheck.SLOT), w.get(ApprovalGate.SLOT), w.get(CallDispatcher.SLOT), w.get(TimeLimit.SLOT), w.get(ToolTimeouts.SLOT));
    }
}
