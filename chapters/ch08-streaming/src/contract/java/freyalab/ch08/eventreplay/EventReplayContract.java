package freyalab.ch08.eventreplay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;

@Contract
final class EventReplayContract {
    private static final Topic<String> BILLING = new Topic<>("init:billing", String.class, 8);
    private static final Topic<String> DEFINITION = Topic.live("tool:definition", String.class);

    /** The executor's tasks run only when a rule says so, which turns every race into one fixed order. */
    private final Queue<Runnable> later = new ArrayDeque<>();

    private final List<RuntimeException> failures = new ArrayList<>();
    private final List<String> heard = new ArrayList<>();
    private final Consumer<String> listener = heard::add;
    private final Random random;
    private final EventBus bus;
    private final String older;
    private final String newer;

    EventReplayContract(Version<EventBus> buses, Random random) {
        this.random = random;
        bus = buses.create((Executor) later::add, (Consumer<RuntimeException>) failures::add);
        older = "old-" + random.nextInt(100);
        newer = "new-" + random.nextInt(100);
    }

    @Rule(number = 1, id = "live-events", says = "A listener hears its own topic, from on() until off().")
    void liveEvents() {
        bus.on(BILLING, listener);
        bus.emit(BILLING, older);
        bus.emit(DEFINITION, "another topic");
        assertHeard("on, emit " + older + ", emit to another topic", List.of(older));
        bus.off(BILLING, listener);
        bus.emit(BILLING, newer);
        assertHeard("on, emit " + older + ", off, emit " + newer, List.of(older));
    }

    @Rule(number = 2, id = "late-subscriber", says = "Every late subscriber gets the retained events.")
    void lateSubscriber() {
        bus.emit(BILLING, older);
        bus.on(BILLING, listener);
        assertHeard("emit " + older + " to init:billing, then on", List.of(older));
        bus.on(BILLING, event -> heard.add("second: " + event));
        assertHeard("emit " + older + ", on, on for a second listener", List.of(older, "second: " + older));
    }

    @Rule(number = 3, id = "not-inside-on", says = "No listener is called from inside on().")
    void notInsideOn() {
        bus.emit(BILLING, older);
        bus.on(BILLING, listener);
        assertThat(heard)
                .withFailMessage("emit %s, then on: the listener heard %s before on() had returned", older, heard)
                .isEmpty();
    }

    @Rule(number = 4, id = "in-order", says = "A live event never overtakes the replay, and none comes twice.")
    void inOrder() {
        bus.emit(BILLING, older);
        bus.on(BILLING, listener);
        bus.emit(BILLING, newer);
        assertHeard("emit " + older + ", on, emit " + newer + " before the executor runs", List.of(older, newer));
    }

    @Rule(number = 5, id = "off-stops-replay", says = "After off(), a replay that was still waiting is dropped.")
    void offStopsReplay() {
        bus.emit(BILLING, older);
        bus.on(BILLING, listener);
        bus.off(BILLING, listener);
        assertHeard("emit " + older + ", on, off before the executor runs", List.of());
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
    }

    @Rule(number = 7, id = "failing-listener", says = "A listener that throws is reported, and harms no other.")
    void failingListener() {
        var crash = new IllegalStateException("a broken plugin");
        bus.on(BILLING, event -> {
            throw crash;
        });
        bus.on(BILLING, listener);
        try {
            bus.emit(BILLING, older);
            bus.emit(BILLING, newer);
            assertHeard("a first listener that throws, a second, and two events", List.of(older, newer));
        } catch (IllegalStateException escaped) {
            fail("the exception of a listener escaped from the bus: %s", escaped.getMessage());
        }
        assertThat(failures)
                .withFailMessage("a listener threw twice, and onFailure was called %d time(s)", failures.size())
                .containsExactly(crash, crash);
    }

    @Rule(
            number = 8,
            id = "emit-from-listener",
            says = "When a listener emits, the others still hear cause before effect.",
            stretch = true)
    void emitFromListener() {
        bus.on(BILLING, event -> {
            if (event.equals(older)) {
                bus.emit(BILLING, "reply");
            }
        });
        bus.on(BILLING, listener);
        bus.emit(BILLING, older);
        assertHeard("a first listener answers " + older + " by emitting reply", List.of(older, "reply"));
    }

    private void assertHeard(String steps, List<String> expected) {
        for (int tasks = 0; !later.isEmpty(); tasks++) {
            assertThat(tasks)
                    .withFailMessage("%s: the bus never stops giving its executor work", steps)
                    .isLessThan(1_000);
            later.remove().run();
        }
        assertThat(heard)
                .withFailMessage("%s: the listener heard %s, not %s", steps, heard, expected)
                .isEqualTo(expected);
    }
}
