package freyalab;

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
                .wire(CallDispatcher.SLOT, w -> new ToolDispatcher(w.get(Parts.TOOL_EXECUTOR)));
    }
}
