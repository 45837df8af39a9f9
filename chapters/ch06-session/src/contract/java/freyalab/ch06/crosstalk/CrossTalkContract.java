package freyalab.ch06.crosstalk;

import static freyalab.ch06.crosstalk.Calls.READ_NOTE;
import static freyalab.ch06.crosstalk.Calls.call;
import static freyalab.ch06.crosstalk.Calls.noteOf;
import static freyalab.ch06.crosstalk.Calls.outcome;
import static freyalab.ch06.crosstalk.Calls.user;
import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.Session;
import freyalab.support.FreyaException;
import freyalab.tool.CallDispatcher;
import freyalab.tool.Invocation;
import freyalab.tool.Tool;
import freyalab.tool.ToolContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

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
        for (String field : Traffic.SESSION_FIELDS) {
            Map<String, String> forged = Map.of(field, victim);
            assertReadsOwnNote(dispatcher, someone(), forged, "with the arguments " + forged);
        }
    }

    @Rule(number = 5, id = "side-by-side", says = "A slow tool holds up no other call.")
    void sideBySide() {
        assertRunSideBySide("ordinary", tool -> tool);
        assertRunSideBySide("irreversible", Tool::irreversible);
    }

    private void assertRunSideBySide(String kind, UnaryOperator<Tool> marking) {
        Dispatcher dispatcher = dispatchers.create(DIRECT);
        ToolContext twice = user(someone());
        List<Racer> racers = new ArrayList<>();
        try {
            for (ToolContext context : List.of(twice, user(someone()), twice, user(someone()))) {
                var inTool = new AtomicBoolean();
                Racer racer = Racer.pausing(pause -> {
                    Tool.Action slow = (arguments, given) -> {
                        inTool.set(given.equals(context));
                        pause.run();
                        return "done";
                    };
                    Invocation plain = call(slow, Map.of());
                    var marked = new Invocation(plain.id(), marking.apply(plain.tool()), plain.arguments());
                    outcome(dispatcher.dispatch(marked, context));
                });
                racers.add(racer);
                assertThat(racer.getsThrough() && inTool.get())
                        .withFailMessage(
                                "%d %s tools were running, and the next call did not start with its own context",
                                racers.size() - 1, kind)
                        .isTrue();
            }
        } finally {
            racers.forEach(Racer::resume);
        }
    }

    @Rule(number = 6, id = "no-current-field", says = "No field holds a current context, even for a moment.")
    void noCurrentField() {
        CallDispatcher dispatcher = dispatchers.as(CallDispatcher.class).create(DIRECT);
        ToolContext context = user(someone());
        List<Object> parts = List.of(context, context.session(), context.cancellation());
        List<String> fields = new ArrayList<>();
        Tool.Action looking = (arguments, given) -> {
            fields.addAll(SharedFields.holding(dispatcher, parts));
            return READ_NOTE.run(arguments, given);
        };
        String got = outcome(dispatcher.dispatch(call(looking, Map.of()), context));
        assertThat(got)
                .withFailMessage("a single call returned %s", got)
                .isEqualTo(noteOf(context.session().id()));
        assertThat(fields)
                .withFailMessage(
                        "while a tool ran, its context was in the field %s. Another thread can overwrite that field"
                                + " just before it is read",
                        fields)
                .isEmpty();
    }

    @Rule(number = 7, id = "any-traffic", says = "In any order, each call runs once with its own context and outcome.")
    void anyTraffic() {
        List<String> users = List.of(someone(), someone(), someone());
        List<String> tools = List.of("read_" + random.nextInt(100), "send_" + random.nextInt(100));
        Map<String, Session> sessions = new HashMap<>();
        users.forEach(id -> sessions.put(id, user(id).session()));
        Property.forAll(
                random,
                40,
                choices -> Traffic.generate(choices, users, tools),
                traffic -> TrafficRun.check(dispatchers, traffic, sessions));

        List<Traffic.Call> oneEach = users.stream()
                .map(id -> new Traffic.Call(id, "call_1", tools.get(0), Map.of(), Traffic.Ending.RETURNS, 1, List.of()))
                .toList();
        TrafficRun.check(dispatchers, new Traffic(oneEach, 350 + random.nextInt(50)), sessions);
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
