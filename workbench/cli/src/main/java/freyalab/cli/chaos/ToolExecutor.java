package freyalab.cli.chaos;

import freyalab.kit.agent.ForwardingCalls;
import freyalab.tool.CallOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/**
 * Runs tools on the run's own thread, so that each run is the same. If the step says so, it holds the calls back until
 * the agent waits for one, and then runs the last first. The agent cannot tell that from a pool with slow threads.
 */
final class ToolExecutor implements Executor {
    private final Environment environment;
    private final Deque<Runnable> held = new ArrayDeque<>();

    ToolExecutor(Environment environment) {
        this.environment = environment;
    }

    @Override
    public void execute(Runnable task) {
        if (environment.state().has(new SubStep.CallsEndInReverse())) {
            held.push(task);
        } else {
            task.run();
        }
    }

    /** The same order, whose waits let the held calls run. */
    CallOrder runningWhenAwaited(CallOrder order) {
        return calls -> order.run(new ForwardingCalls(calls) {
            @Override
            public int awaitNext() {
                while (!held.isEmpty()) {
                    held.pop().run();
                }
                return super.awaitNext();
            }
        });
    }
}
