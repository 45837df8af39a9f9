package freyalab.ch05.parallelcalls;

import freyalab.kit.agent.ForwardingCalls;
import freyalab.tool.CallOrder;
import freyalab.tool.ParallelCalls;
import freyalab.tool.ReplyCalls;
import freyalab.tool.ToolErrors;
import freyalab.tool.ToolResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;

/** Tempting fixes. Each stores results in call order, and gets one other thing wrong. */
final class NearMisses {
    private NearMisses() {}

    public record OneAfterAnother(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            new ParallelCalls(1).run(calls);
        }
    }

    public record AllAtOnce(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            new ParallelCalls(Integer.MAX_VALUE).run(calls);
        }
    }

    /** Like {@code Promise.all} with no {@code catch} inside. */
    public record AllOrNothing(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            for (List<Integer> batch : batches(calls, maxRunning)) {
                runAll(calls, batch);
                batch.stream().map(calls::result).toList().forEach(calls::store);
            }
        }
    }

    public record OnlySortsResults(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            new ParallelCalls(maxRunning).run(new ForwardingCalls(calls) {
                @Override
                public boolean runsAlone(int index) {
                    return false;
                }
            });
        }
    }

    /** A write waits for the calls before it, and then starts together with the reads after it. */
    public record WaitsOnlyBeforeAWrite(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            var batch = new ArrayList<Integer>();
            for (int index = 0; index <= calls.size(); index++) {
                if (index == calls.size() || calls.runsAlone(index) || batch.size() == maxRunning) {
                    runAll(calls, batch);
                    batch.forEach(each -> calls.store(resultOf(calls, each)));
                    batch.clear();
                }
                batch.add(index);
            }
        }
    }

    public record SortsById(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            for (List<Integer> batch : batches(calls, maxRunning)) {
                runAll(calls, batch);
                Map<String, ToolResult> byId = new HashMap<>();
                batch.forEach(index -> byId.put(calls.call(index).id(), resultOf(calls, index)));
                batch.forEach(index -> calls.store(
                        Objects.requireNonNull(byId.get(calls.call(index).id()))));
            }
        }
    }

    public record CatchesTheDisk(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            new ParallelCalls(maxRunning).run(new ForwardingCalls(calls) {
                @Override
                public void store(ToolResult result) {
                    try {
                        calls.store(result);
                    } catch (RuntimeException thrown) {
                        calls.store(ToolErrors.resultOf(result.call(), thrown));
                    }
                }
            });
        }
    }

    public record StoresAtTheEnd(int maxRunning) implements CallOrder {
        @Override
        public void run(ReplyCalls calls) {
            var results = new ArrayList<ToolResult>();
            new ParallelCalls(maxRunning).run(new ForwardingCalls(calls) {
                @Override
                public void store(ToolResult result) {
                    results.add(result);
                }
            });
            results.forEach(calls::store);
        }
    }

    /** Neighbours that may run together, in lists of at most that size. */
    private static List<List<Integer>> batches(ReplyCalls calls, int size) {
        var batches = new ArrayList<List<Integer>>();
        for (int from = 0, to = 1; from < calls.size(); to++) {
            if (to == calls.size() || to - from == size || calls.runsAlone(from) || calls.runsAlone(to)) {
                batches.add(IntStream.range(from, to).boxed().toList());
                from = to;
            }
        }
        return batches;
    }

    private static void runAll(ReplyCalls calls, List<Integer> batch) {
        batch.forEach(calls::start);
        batch.forEach(unused -> calls.awaitNext());
    }

    private static ToolResult resultOf(ReplyCalls calls, int index) {
        try {
            return calls.result(index);
        } catch (CompletionException thrown) {
            return ToolErrors.resultOf(calls.call(index), thrown);
        }
    }
}
