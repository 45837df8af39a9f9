package freyalab.ch05.parallelcalls;

import freyalab.tool.CallOrder;
import freyalab.tool.ReplyCalls;
import freyalab.tool.ToolErrors;
import freyalab.tool.ToolResult;
import java.util.HashMap;
import java.util.Map;

/** One loop, which takes the first step that is possible: store, start, or wait. */
public final class EventLoopOrder implements CallOrder {
    private final int maxRunning;

    public EventLoopOrder(int maxRunning) {
        this.maxRunning = maxRunning;
    }

    @Override
    public void run(ReplyCalls calls) {
        Map<Integer, ToolResult> waiting = new HashMap<>();
        int stored = 0;
        int started = 0;
        while (stored < calls.size()) {
            ToolResult next = waiting.remove(stored);
            if (next != null) {
                calls.store(next);
                stored++;
            } else if (mayStart(calls, started, started - stored - waiting.size())) {
                calls.start(started++);
            } else {
                int index = calls.awaitNext();
                try {
                    waiting.put(index, calls.result(index));
                } catch (RuntimeException e) {
                    waiting.put(index, ToolErrors.resultOf(calls.call(index), e));
                }
            }
        }
    }

    private boolean mayStart(ReplyCalls calls, int index, int running) {
        if (index == calls.size()) {
            return false;
        }
        return running == 0 || (running < maxRunning && !calls.runsAlone(index) && !calls.runsAlone(index - 1));
    }
}
