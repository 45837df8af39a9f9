package freyalab.ch05.parallelcalls;

import freyalab.message.ToolCall;
import freyalab.support.FreyaException;
import freyalab.tool.ReplyCalls;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionException;

/** The calls of a reply on virtual time. Each takes the time that it is given, and time passes only in a wait. */
public final class TimedCalls implements ReplyCalls {
    /** @param text the tool's result, or the message of its exception */
    public record Planned(ToolCall call, int millis, boolean alone, boolean fails, String text) {}

    /** When the call of that index ran, in milliseconds. */
    public record Span(int index, int start, int end) {}

    private final List<Planned> planned;
    private final List<Span> spans = new ArrayList<>();
    private final Queue<Span> running =
            new PriorityQueue<>(Comparator.comparingInt(Span::end).thenComparingInt(Span::index));
    private final Set<Integer> started = new HashSet<>();
    private final Set<Integer> ended = new HashSet<>();
    private final List<ToolResult> stored = new ArrayList<>();
    private int now;

    public TimedCalls(List<Planned> planned) {
        this.planned = planned;
    }

    /** In the order of their starts. */
    public List<Span> spans() {
        return spans;
    }

    public List<ToolResult> stored() {
        return stored;
    }

    public int now() {
        return now;
    }

    @Override
    public int size() {
        return planned.size();
    }

    @Override
    public ToolCall call(int index) {
        return planned.get(index).call();
    }

    @Override
    public boolean runsAlone(int index) {
        return planned.get(index).alone();
    }

    @Override
    public void start(int index) {
        if (!started.add(index)) {
            throw new IllegalStateException("call " + index + " was started before");
        }
        var span = new Span(index, now, now + planned.get(index).millis());
        spans.add(span);
        running.add(span);
    }

    @Override
    public int awaitNext() {
        if (running.isEmpty()) {
            throw new IllegalStateException("no call is running, so this wait would never end");
        }
        Span next = running.remove();
        now = next.end();
        ended.add(next.index());
        return next.index();
    }

    @Override
    public ToolResult result(int index) {
        if (!ended.contains(index)) {
            throw new IllegalStateException("awaitNext has not returned call " + index);
        }
        Planned call = planned.get(index);
        if (call.fails()) {
            throw new CompletionException(new FreyaException(call.text()));
        }
        return new ToolResult(call.call(), ToolStatus.State.COMPLETED, call.text());
    }

    @Override
    public void store(ToolResult result) {
        if (stored.size() == planned.size()) {
            throw new IllegalStateException("there are more results than calls");
        }
        stored.add(result);
    }
}
