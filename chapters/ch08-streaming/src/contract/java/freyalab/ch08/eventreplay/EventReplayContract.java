package freyalab.ch08.eventreplay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch08.wire.SmallStack;
import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

@Contract
final class EventReplayContract {
    private static final Topic<String> DEFINITION = Topic.live("tool:definition", String.class);

    /** The executor's tasks run only when a rule says so, which turns every race into one fixed order. */
    private final Queue<Runnable> later = new ArrayDeque<>();

    private final List<RuntimeException> failures = new ArrayList<>();
    private final List<String> heard = new ArrayList<>();
    private final Consumer<String> listener = heard::add;
    private final Version<EventBus> buses;
    private final Random random;
    private final Topic<String> billing;
    private final EventBus bus;
    private final String older;
    private final String newer;

    EventReplayContract(Version<EventBus> buses, Random random) {
        this.buses = buses;
        this.random = random;
        billing = new Topic<>("init:billing", String.class, 2 + random.nextInt(8));
        bus = buses.create((Executor) later::add, (Consumer<RuntimeException>) failures::add);
        older = "old-" + random.nextInt(100);
        newer = "new-" + random.nextInt(100);
    }

    @Rule(number = 1, id = "live-events", says = "A listener hears its own topic, from on() until off().")
    void liveEvents() {
        bus.on(billing, listener);
        bus.emit(billing, older);
        bus.emit(DEFINITION, "another topic");
        assertHeard("on, emit " + older + ", emit to another topic", List.of(older));
        bus.off(billing, listener);
        bus.emit(billing, newer);
        assertHeard("on, emit " + older + ", off, emit " + newer, List.of(older));
    }

    @Rule(number = 2, id = "late-subscriber", says = "Every late subscriber gets the retained events.")
    void lateSubscriber() {
        bus.emit(billing, older);
        bus.on(billing, listener);
        assertHeard("emit " + older + " to init:billing, then on", List.of(older));
        bus.on(billing, event -> heard.add("second: " + event));
        assertHeard("emit " + older + ", on, on for a second listener", List.of(older, "second: " + older));
    }

    @Rule(number = 3, id = "not-inside-on", says = "No listener is called from inside on().")
    void notInsideOn() {
        bus.emit(billing, older);
        bus.on(billing, listener);
        assertThat(heard)
                .withFailMessage("emit %s, then on: the listener heard %s before on() had returned", older, heard)
                .isEmpty();
        assertHeard("emit " + older + ", on, and the executor runs", List.of(older));
    }

    @Rule(number = 4, id = "in-order", says = "A live event never overtakes the replay, and none comes twice.")
    void inOrder() {
        bus.emit(billing, older);
        bus.on(billing, listener);
        bus.emit(billing, newer);
        assertHeard("emit " + older + ", on, emit " + newer + " before the executor runs", List.of(older, newer));
    }

    @Rule(number = 5, id = "off-stops-replay", says = "After off(), a replay that was still waiting is dropped.")
    void offStopsReplay() {
        bus.emit(billing, older);
        bus.on(billing, listener);
        bus.off(billing, listener);
        assertHeard("emit " + older + ", on, off before the executor runs", List.of());
        bus.on(billing, listener);
        assertHeard("emit " + older + ", on, off, and on again", List.of(older));
    }

    @Rule(number = 6, id = "declared-retention", says = "A topic keeps as many of its newest events as it declares.")
    void declaredRetention() {
        bus.emit(DEFINITION, older);
        bus.on(DEFINITION, listener);
        assertHeard("emit " + older + " to tool:definition, which retains 0, then on", List.of());

        var health = new Topic<>("model:health", String.class, 2 + random.nextInt(3));
        List<String> events = IntStream.rangeClosed(1, 6).mapToObj(i -> "e" + i).toList();
        events.forEach(event -> bus.emit(health, event));
        bus.on(health, listener);
        assertHeard(
                "emit " + events + " to a topic that retains " + health.retained() + ", then on",
                events.subList(events.size() - health.retained(), events.size()));
        assertForgets(new Topic<>("model:usage", Object.class, 1 + random.nextInt(3)));
    }

    @Rule(number = 7, id = "failing-listener", says = "A listener that throws is reported, and harms no other.")
    void failingListener() {
        var crash = new IllegalStateException("a broken plugin");
        bus.on(billing, event -> {
            throw crash;
        });
        bus.on(billing, listener);
        try {
            bus.emit(billing, older);
            bus.emit(billing, newer);
            assertHeard("a first listener that throws, a second, and two events", List.of(older, newer));
        } catch (IllegalStateException escaped) {
            fail("the exception of a listener escaped from the bus: %s", escaped.getMessage());
        }
        assertThat(failures)
                .withFailMessage("a listener threw twice, and onFailure was called %d time(s)", failures.size())
                .containsExactly(crash, crash);
    }

    @Rule(number = 8, id = "emit-from-listener", says = "When a listener emits, all hear cause before effect.")
    void emitFromListener() {
        bus.on(billing, event -> {
            if (event.equals(older)) {
                bus.emit(billing, "reply");
            }
        });
        bus.on(billing, listener);
        bus.emit(billing, older);
        assertHeard("a first listener answers " + older + " by emitting reply", List.of(older, "reply"));
    }

    @Rule(number = 9, id = "any-order", says = "All of this holds for calls in any order, from inside listeners too.")
    void anyOrder() {
        Property.forAll(random, 300, Scenario::generate, scenario -> Player.play(buses, scenario));
        // The listener leaves one topic while events of the other still wait for it.
        var two = List.of(new Topic<>("prices", Integer.class, 2), new Topic<>("health", Integer.class, 2));
        var leavesOne =
                List.<Step>of(new Step.Emit(1, 2, false), new Step.On(0, 0), new Step.On(1, 0), new Step.Off(0, 0));
        Player.play(buses, new Scenario(two, leavesOne));
        int many = 1_100 + random.nextInt(1_000);
        var emitMany = new Step.Emit(0, many + 1, false);
        var steps = List.<Step>of(emitMany, new Step.On(0, 0), new Step.Inside(0, emitMany), emitMany);
        var backlog = new Scenario(List.of(new Topic<>("prices", Integer.class, many)), steps);
        SmallStack.run("thousands of events for one listener", () -> Player.play(buses, backlog));
    }

    @Rule(number = 10, id = "many-threads", says = "It also holds when several threads use the bus at once.")
    void manyThreads() {
        int retained = 3 + random.nextInt(5);
        new Races(buses, retained).slowReplay();
        new Races(buses, retained).slowLiveEvent();
        new Races(buses, retained).slowSubscriber();
        new Races(buses, retained).slowUnsubscriber();
        new Races(buses, 3_000).manyEmitters();
        new Races(buses, retained).manySubscribers();
        new Races(buses, retained).lastEvent();
    }

    @Rule(
            number = 11,
            id = "stuck-listener",
            says = "A listener that falls too far behind is unsubscribed, and reported once.",
            stretch = true)
    void stuckListener() {
        var calls = new AtomicInteger();
        var earlyReports = new AtomicInteger();
        bus.on(billing, event -> {
            if (calls.incrementAndGet() == 1) {
                IntStream.range(0, 100_000).forEach(i -> bus.emit(billing, newer));
                earlyReports.set(failures.size());
                IntStream.range(0, 100).forEach(i -> bus.emit(billing, newer));
            }
        });
        bus.emit(billing, older);
        String steps = "a listener is busy with its first event while 100,100 more are emitted";
        runTasks(steps);
        if (earlyReports.get() > 0) {
            fail("%s: it was reported before more than 100,000 were waiting", steps);
        }
        if (calls.get() != 1 || failures.size() != 1) {
            fail("%s: it heard %s events and was reported %d times, not 1 and 1", steps, calls, failures.size());
        }
    }

    private void assertForgets(Topic<Object> topic) {
        bus.on(topic, event -> {});
        var early = new WeakReference<>(emitOne(topic));
        for (int i = 0; i < 2_000; i++) {
            emitOne(topic);
        }
        var unused = new WeakReference<>(new Object());
        System.gc();
        // Some JVMs ignore System.gc(). Then the unused object is still there too.
        if (unused.get() == null && early.get() != null) {
            fail("a topic retains %d, but the bus still held an event after 2,000 newer ones", topic.retained());
        }
    }

    private Object emitOne(Topic<Object> topic) {
        var event = new Object();
        bus.emit(topic, event);
        runTasks("emit to " + topic.name());
        return event;
    }

    private void runTasks(String steps) {
        for (int tasks = 0; !later.isEmpty(); tasks++) {
            if (tasks == 1_000_000) {
                fail("%s: the bus never stops giving its executor work", steps);
            }
            later.remove().run();
        }
    }

    private void assertHeard(String steps, List<String> expected) {
        runTasks(steps);
        assertThat(heard)
                .withFailMessage("%s: the listener heard %s, not %s", steps, heard, expected)
                .isEqualTo(expected);
    }
}
