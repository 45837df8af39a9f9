package freyalab.ch05.parallelcalls;

import static freyalab.ch05.parallelcalls.Reply.Call.read;
import static freyalab.ch05.parallelcalls.Reply.Call.write;
import static freyalab.ch05.parallelcalls.WatchedCalls.Promise.BOUNDED;
import static freyalab.ch05.parallelcalls.WatchedCalls.Promise.CALL_ORDER;
import static freyalab.ch05.parallelcalls.WatchedCalls.Promise.NO_IDLE_WAIT;
import static freyalab.ch05.parallelcalls.WatchedCalls.Promise.SIDE_BY_SIDE;
import static freyalab.ch05.parallelcalls.WatchedCalls.Promise.WRITES_ALONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import freyalab.kit.agent.ForwardingCalls;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.support.FreyaException;
import freyalab.tool.CallOrder;
import freyalab.tool.ToolResult;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

@Contract
record ParallelCallsContract(Version<CallOrder> orders, Random random) {
    @Rule(number = 1, id = "side-by-side", says = "Calls that only read run side by side, and each gets a result.")
    void sideBySide() {
        run(Reply.of(read(50)), limit()).assertKept();
        run(Reply.of(read(50), read(200), read(1000)), limit()).assertKept(SIDE_BY_SIDE);
    }

    @Rule(number = 2, id = "call-order", says = "Results are stored in call order, also for calls with the same id.")
    void callOrder() {
        run(Reply.of(read(1000), read(50)), limit()).assertKept(CALL_ORDER);
        run(Reply.of(read(1000).withId("call_0"), read(50).withId("call_0")), limit())
                .assertKept(CALL_ORDER);
    }

    @Rule(number = 3, id = "keeps-siblings", says = "A tool's exception is its result, and no other result is lost.")
    void keepsSiblings() {
        run(Reply.of(read(50), read(200).failing(), read(1000)), limit()).assertKept();
        run(Reply.of(write(50).failing(), read(200)), limit()).assertKept();
    }

    @Rule(number = 4, id = "writes-alone", says = "A call that runs alone overlaps no other, and is stored at once.")
    void writesAlone() {
        run(Reply.of(write(1000), read(50)), limit()).assertKept(WRITES_ALONE);
        run(Reply.of(read(1000), write(50), write(50)), limit()).assertKept(WRITES_ALONE);
    }

    @Rule(number = 5, id = "bounded", says = "Of a thousand calls, no more than the limit run at once.")
    void bounded() {
        run(Reply.numbered(Collections.nCopies(1000, read(50))), limit()).assertKept(BOUNDED);
    }

    @Rule(number = 6, id = "disk-fails", says = "If a result cannot be stored, that exception ends the run at once.")
    void diskFails() {
        var full = new FreyaException("the disk is full");
        for (Reply.Call first : List.of(read(50), read(50).failing(), write(50))) {
            Reply reply = Reply.of(first, write(50), read(50));
            var timed = new TimedCalls(reply.calls());
            var stores = new AtomicInteger();
            var startedBefore = new AtomicInteger();
            var calls = new ForwardingCalls(timed) {
                @Override
                public void store(ToolResult result) {
                    if (stores.incrementAndGet() == 1) {
                        startedBefore.set(timed.spans().size());
                        throw full;
                    }
                    super.store(result);
                }
            };
            Throwable thrown = catchThrowable(() -> orders.create(limit()).run(calls));
            assertThat(thrown)
                    .withFailMessage(
                            "the calls %s: store() threw, but run() %s",
                            reply, thrown == null ? "returned" : "threw " + thrown)
                    .isSameAs(full);
            assertThat(stores.get() == 1 && timed.spans().size() == startedBefore.get())
                    .withFailMessage("the calls %s: store() threw, but the run went on", reply)
                    .isTrue();
        }
    }

    /** @param other runs on the same instance while the first reply waits */
    private record Replies(int maxRunning, Reply first, Reply other, Reply last) {
        static Replies generate(Choices choices) {
            return new Replies(
                    choices.oneOf(List.of(3, 2, 1, 5, 16)),
                    Reply.generate(choices),
                    Reply.generate(choices),
                    Reply.generate(choices));
        }
    }

    @Rule(number = 7, id = "any-reply", says = "All of this holds for any replies, also at once on one instance.")
    void anyReply() {
        Property.forAll(random, 100, Replies::generate, replies -> {
            CallOrder order = orders.create(replies.maxRunning());
            var first = new WatchedCalls(replies.first(), replies.maxRunning());
            first.duringAWait = () -> assertRight(new WatchedCalls(replies.other(), replies.maxRunning()), order);
            assertRight(first, order);
            assertRight(new WatchedCalls(replies.last(), replies.maxRunning()), order);
        });
    }

    @Rule(number = 8, id = "no-idle-wait", stretch = true, says = "It never waits while it could start or store.")
    void noIdleWait() {
        run(Reply.of(read(1000), read(50), read(50), read(50)), 2).assertKept(CALL_ORDER, NO_IDLE_WAIT);
        run(Reply.of(read(50), read(1000)), 2).assertKept(NO_IDLE_WAIT);
        int limit = limit();
        Property.forAll(random, 50, Reply::generate, reply -> run(reply, limit).assertKept(NO_IDLE_WAIT));
    }

    private static void assertRight(WatchedCalls calls, CallOrder order) {
        calls.runBy(order).assertKept(CALL_ORDER, WRITES_ALONE, BOUNDED, SIDE_BY_SIDE);
    }

    private WatchedCalls run(Reply reply, int maxRunning) {
        return new WatchedCalls(reply, maxRunning).runBy(orders.create(maxRunning));
    }

    private int limit() {
        return 3 + random.nextInt(14);
    }
}
