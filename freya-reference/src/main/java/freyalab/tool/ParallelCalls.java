package freyalab.tool;

import freyalab.support.LabOnly;
import java.util.BitSet;
import java.util.concurrent.CompletionException;

/**
 * Runs calls side by side, and stores their results in call order. A call that runs alone waits for all before it, and
 * all after it wait for it.
 */
@LabOnly
public final class ParallelCalls implements CallOrder {
    private final int maxRunning;

    /** @param maxRunning at least 1 */
    public ParallelCalls(int maxRunning) {
        this.maxRunning = maxRunning;
    }

    @Override
    public void run(ReplyCalls calls) {
        var progress = new Progress(calls);
        for (int index = 0; index < calls.size(); index++) {
            boolean alone = calls.runsAlone(index);
            progress.awaitAtMost(alone ? 0 : maxRunning - 1);
            progress.start(index);
            if (alone) {
                progress.awaitAtMost(0);
            }
        }
        progress.awaitAtMost(0);
    }

    /** The state of one reply. It is not in fields of the order, which all sessions share. */
    private static final class Progress {
        private final ReplyCalls calls;
        private final BitSet ended = new BitSet();
        private int running;
        private int nextToStore;

        Progress(ReplyCalls calls) {
            this.calls = calls;
        }

        void start(int index) {
            calls.start(index);
            running++;
        }

        /** Waits until no more than so many calls run. A result that is early waits for those before it. */
        void awaitAtMost(int stillRunning) {
            while (running > stillRunning) {
                ended.set(calls.awaitNext());
                running--;
                while (ended.get(nextToStore)) {
                    calls.store(resultOf(nextToStore++));
                }
            }
        }

        private ToolResult resultOf(int index) {
            try {
                return calls.result(index);
            } catch (CompletionException thrown) {
                return ToolErrors.resultOf(calls.call(index), thrown);
            }
        }
    }
}
