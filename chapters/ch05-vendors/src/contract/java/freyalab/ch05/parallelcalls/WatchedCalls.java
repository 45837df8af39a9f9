package freyalab.ch05.parallelcalls;

import freyalab.ch05.parallelcalls.TimedCalls.Planned;
import freyalab.kit.agent.ForwardingCalls;
import freyalab.kit.text.Text;
import freyalab.tool.CallOrder;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus.State;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Watches what a version does with a reply, and keeps the first break of each promise. */
final class WatchedCalls extends ForwardingCalls {
    enum Promise {
        ONE_RESULT_EACH,
        CALL_ORDER,
        SIDE_BY_SIDE,
        WRITES_ALONE,
        BOUNDED,
        NO_IDLE_WAIT
    }

    /** Happens in the first wait, as another session's turn may. */
    Runnable duringAWait = () -> {};

    private final Reply reply;
    private final int maxRunning;
    private final Map<Promise, String> broken = new EnumMap<>(Promise.class);
    private final Thread caller = Thread.currentThread();
    private final BitSet running = new BitSet();
    private final BitSet ended = new BitSet();
    private final BitSet stored = new BitSet();
    private int started;
    private boolean waitedSinceIdle;

    WatchedCalls(Reply reply, int maxRunning) {
        super(new TimedCalls(reply.calls()));
        this.reply = reply;
        this.maxRunning = maxRunning;
    }

    WatchedCalls runBy(CallOrder order) {
        try {
            order.run(this);
        } catch (RuntimeException thrown) {
            throw failure("run() threw " + thrown + ", with " + stored.cardinality() + " results stored");
        }
        int missing = stored.nextClearBit(0);
        note(Promise.ONE_RESULT_EACH, missing < size(), "call " + missing + " has no stored result");
        return this;
    }

    /** A promise counts only if the work was done too. */
    void assertKept(Promise... promises) {
        assertKept(Promise.ONE_RESULT_EACH);
        List.of(promises).forEach(this::assertKept);
    }

    private void assertKept(Promise promise) {
        String how = broken.get(promise);
        if (how != null) {
            throw failure(how);
        }
    }

    @Override
    public void start(int index) {
        noteThread();
        note(Promise.CALL_ORDER, index != started, "call " + index + " started before call " + started);
        int unstored = stored.nextClearBit(0);
        if (unstored < index) {
            String state = ended.get(unstored) ? " was stored" : " had ended";
            note(
                    Promise.WRITES_ALONE,
                    runsAlone(index),
                    "call " + index + " runs alone, but started before call " + unstored + state);
            note(
                    Promise.WRITES_ALONE,
                    runsAlone(index - 1) && !stored.get(index - 1),
                    "call " + (index - 1) + " runs alone, but call " + index + " started before its result was stored");
        }
        super.start(index);
        waitedSinceIdle &= !running.isEmpty();
        running.set(index);
        started++;
        note(Promise.BOUNDED, running.cardinality() > maxRunning, (maxRunning + 1) + " calls ran at once");
    }

    @Override
    public int awaitNext() {
        noteThread();
        boolean couldStart = started < size()
                && running.cardinality() < maxRunning
                && !runsAlone(started)
                && running.stream().noneMatch(this::runsAlone);
        String idle = "it waited for the calls " + running + ", while call " + started + " could have started";
        // A version may run full batches. Only the stretch rule asks it to fill a place as soon as that is free.
        note(Promise.SIDE_BY_SIDE, couldStart && !waitedSinceIdle, idle);
        note(Promise.NO_IDLE_WAIT, couldStart, idle);
        int next = stored.nextClearBit(0);
        note(
                Promise.NO_IDLE_WAIT,
                ended.get(next),
                "it waited, while the result of call " + next + " could have been stored");

        Runnable other = duringAWait;
        duringAWait = () -> {};
        other.run();
        int index = super.awaitNext();
        running.clear(index);
        ended.set(index);
        waitedSinceIdle = true;
        return index;
    }

    @Override
    public void store(ToolResult result) {
        noteThread();
        super.store(result);
        int place = stored.cardinality();
        int index = IntStream.concat(IntStream.of(place), IntStream.range(0, size()))
                .filter(each -> ended.get(each) && answers(result, reply.calls().get(each)))
                .findFirst()
                .orElse(-1);
        if (index < 0) {
            note(
                    Promise.ONE_RESULT_EACH,
                    true,
                    "it stored " + Text.quote(result.content()) + " as " + result.state()
                            + ", which is no call's result");
            return;
        }
        note(Promise.ONE_RESULT_EACH, stored.get(index), "the result of call " + index + " was stored twice");
        note(
                Promise.CALL_ORDER,
                index != place,
                "the result of call " + index + " was stored in the place of call " + place);
        stored.set(index);
    }

    private static boolean answers(ToolResult result, Planned call) {
        return result.call().equals(call.call())
                && (call.fails()
                        ? result.state() == State.FAILED && result.content().contains(call.text())
                        : result.state() == State.COMPLETED && result.content().equals(call.text()));
    }

    private void noteThread() {
        note(Promise.ONE_RESULT_EACH, !Thread.currentThread().equals(caller), "another thread used the calls");
    }

    private void note(Promise promise, boolean isBroken, String how) {
        if (isBroken) {
            broken.putIfAbsent(promise, how);
        }
    }

    private AssertionError failure(String how) {
        return new AssertionError("the calls " + reply + ", at most " + maxRunning + " at once: " + how);
    }
}
