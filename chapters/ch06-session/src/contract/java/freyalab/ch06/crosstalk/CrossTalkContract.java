package freyalab.ch06.crosstalk;

import static freyalab.ch06.crosstalk.Calls.READ_NOTE;
import static freyalab.ch06.crosstalk.Calls.call;
import static freyalab.ch06.crosstalk.Calls.noteOf;
import static freyalab.ch06.crosstalk.Calls.outcome;
import static freyalab.ch06.crosstalk.Calls.user;
import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.support.FreyaException;
import freyalab.tool.Tool;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

@Contract
record CrossTalkContract(Version<Dispatcher> dispatchers, Random random) {
    private static final Executor DIRECT = Runnable::run;

    @Rule(number = 1, id = "result-or-failure", says = "A call runs on the executor, and its outcome is in the future.")
    void resultOrFailure() {
        var tasks = new AtomicInteger();
        Dispatcher dispatcher = dispatchers.create((Executor) task -> {
            tasks.incrementAndGet();
            task.run();
        });
        assertReadsOwnNote(dispatcher, someone(), Map.of(), "a single call");
        assertThat(tasks.get())
                .withFailMessage("the call never reached the executor")
                .isPositive();

        Tool.Action broken = (arguments, context) -> {
            throw new FreyaException("no such note");
        };
        String got = outcome(dispatcher.dispatch(call(broken, Map.of()), user(someone())));
        assertThat(got)
                .withFailMessage("the tool threw \"no such note\", but the future held %s", quote(String.valueOf(got)))
                .startsWith("failed")
                .contains("no such note");
        assertReadsOwnNote(dispatcher, someone(), Map.of(), "after a failed call");
    }

    @Rule(number = 2, id = "two-sessions", says = "A call that waits in the queue still runs for its own session.")
    void twoSessions() throws InterruptedException {
        for (int users = 2; users <= 3; users++) {
            for (String schedule : Calls.schedules(users)) {
                for (Calls.Answer answer : Calls.play(dispatchers, schedule)) {
                    assertThat(answer.own())
                            .withFailMessage(
                                    "in the order %s (a letter dispatches, a dot runs a task), %s's call returned %s",
                                    quote(schedule), answer.user(), quote(String.valueOf(answer.got())))
                            .isTrue();
                }
            }
        }
    }

    @Rule(number = 3, id = "pool-thread", says = "A pool's thread serves each session with that session's context.")
    void poolThread() {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            Dispatcher dispatcher = dispatchers.create(pool);
            assertReadsOwnNote(dispatcher, someone(), Map.of(), "on a new pool thread");
            assertReadsOwnNote(dispatcher, someone(), Map.of(), "on a pool thread that had served another user");
        } finally {
            pool.shutdownNow();
        }
    }

    @Rule(number = 4, id = "forged-id", says = "Nothing that the model writes can choose the session.")
    void forgedId() {
        Dispatcher dispatcher = dispatchers.create(DIRECT);
        String victim = someone();
        assertReadsOwnNote(dispatcher, victim, Map.of(), "a single call");
        for (String field : List.of("sessionId", "session_id", "session", "id")) {
            Map<String, String> forged = Map.of(field, victim);
            assertReadsOwnNote(dispatcher, someone(), forged, "with the arguments " + forged);
        }
    }

    @Rule(number = 5, id = "side-by-side", says = "One session's slow tool does not hold up another's.", stretch = true)
    void sideBySide() {
        Dispatcher dispatcher = dispatchers.create(DIRECT);
        Racer slow = Racer.pausing(pause -> {
            Tool.Action waiting = (arguments, context) -> {
                pause.run();
                return "done";
            };
            outcome(dispatcher.dispatch(call(waiting, Map.of()), user("A")));
        });
        Racer quick = Racer.running(() -> outcome(dispatcher.dispatch(call(READ_NOTE, Map.of()), user("B"))));
        boolean through = quick.getsThrough();
        Racer.finishAll(slow, quick);
        assertThat(through)
                .withFailMessage("B's call had to wait for A's tool to end")
                .isTrue();
    }

    private static void assertReadsOwnNote(
            Dispatcher dispatcher, String id, Map<String, String> arguments, String how) {
        String got = outcome(dispatcher.dispatch(call(READ_NOTE, arguments), user(id)));
        assertThat(got)
                .withFailMessage("%s: %s's call returned %s", how, id, quote(String.valueOf(got)))
                .isEqualTo(noteOf(id));
    }

    private String someone() {
        return "user-" + random.nextInt(Integer.MAX_VALUE);
    }
}
