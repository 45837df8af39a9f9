package freyalab.ch04.tooltimeout;

import freyalab.message.ToolCall;
import freyalab.support.Cancellation;
import freyalab.support.Scheduler;
import freyalab.tool.TimeLimit;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Keeps a flag under a lock for each call. Whoever sets it first decides the outcome, so the tool can be told first. */
public final class CallWatcher implements TimeLimit {
    private final Scheduler scheduler;

    public CallWatcher(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public CompletableFuture<ToolResult> run(ToolCall call, Duration limit, Cancellation turn, Work work) {
        var watch = new Watch();
        var own = new Cancellation();
        var answer = new CompletableFuture<ToolResult>();
        Runnable giveUp = () -> {
            if (watch.end()) {
                own.cancel();
                String text = "Nobody knows whether " + call.name() + " did its work: it ran out of time.";
                answer.complete(new ToolResult(call, ToolStatus.State.UNKNOWN, text));
            }
        };
        watch.hold(turn.onCancel(own::cancel));
        var unused = work.submit(own, () -> watch.hold(scheduler.schedule(limit, giveUp)))
                .handle((result, thrown) -> watch.end()
                        && (thrown == null
                                ? answer.complete(result)
                                : answer.completeExceptionally(new CompletionException(thrown))));
        return answer;
    }

    private static final class Watch {
        private final List<Cancellation.Registration> held = new ArrayList<>();
        private boolean over;

        synchronized void hold(Cancellation.Registration registration) {
            held.add(registration);
        }

        synchronized boolean end() {
            boolean first = !over;
            over = true;
            held.forEach(Cancellation.Registration::close);
            return first;
        }
    }
}
