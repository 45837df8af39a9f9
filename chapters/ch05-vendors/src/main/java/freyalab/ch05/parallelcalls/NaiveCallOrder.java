package freyalab.ch05.parallelcalls;

import freyalab.tool.CallOrder;
import freyalab.tool.ReplyCalls;
import freyalab.tool.ToolErrors;
import freyalab.tool.ToolResult;
import java.util.concurrent.CompletionException;

/** Runs the calls side by side, and stores each result as soon as it is there. */
public final class NaiveCallOrder implements CallOrder {
    private final int maxRunning;

    public NaiveCallOrder(int maxRunning) {
        this.maxRunning = maxRunning;
    }

    @Override
    public void run(ReplyCalls calls) {
        int started = 0;
        for (int stored = 0; stored < calls.size(); stored++) {
            while (started < calls.size() && started - stored < maxRunning) {
                calls.start(started++);
            }
            int ended = calls.awaitNext();
            calls.store(resultOf(calls, ended));
        }
    }

    private static ToolResult resultOf(ReplyCalls calls, int index) {
        try {
            return calls.result(index);
        } catch (CompletionException thrown) {
            return ToolErrors.resultOf(calls.call(index), thrown);
        }
    }
}
