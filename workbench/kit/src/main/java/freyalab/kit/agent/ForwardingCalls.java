package freyalab.kit.agent;

import freyalab.message.ToolCall;
import freyalab.tool.ReplyCalls;
import freyalab.tool.ToolResult;

/** Passes everything on to a reply's calls. Override a method to watch or change it. */
public abstract class ForwardingCalls implements ReplyCalls {
    private final ReplyCalls calls;

    protected ForwardingCalls(ReplyCalls calls) {
        this.calls = calls;
    }

    @Override
    public int size() {
        return calls.size();
    }

    @Override
    public ToolCall call(int index) {
        return calls.call(index);
    }

    @Override
    public boolean runsAlone(int index) {
        return calls.runsAlone(index);
    }

    @Override
    public void start(int index) {
        calls.start(index);
    }

    @Override
    public int awaitNext() {
        return calls.awaitNext();
    }

    @Override
    public ToolResult result(int index) {
        return calls.result(index);
    }

    @Override
    public void store(ToolResult result) {
        calls.store(result);
    }
}
