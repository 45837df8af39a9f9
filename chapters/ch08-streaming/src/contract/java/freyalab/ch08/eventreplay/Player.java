package freyalab.ch08.eventreplay;

import static org.assertj.core.api.Assertions.fail;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Plays a scenario on a bus, and keeps a queue of the events that are due to each subscription. The bus may deliver
 * them inside {@code emit} or from the executor, but all must have arrived when the executor is idle.
 */
final class Player {
    /** The second topic's events start here, so that an event tells its topic. */
    private static final int SECOND_TOPIC = 100_000;

    private static final int MAX_TASKS = 100_000;

    private final Scenario scenario;
    private final EventBus bus;
    private final List<Listener> listeners =
            IntStream.range(0, Scenario.LISTENERS).mapToObj(Listener::new).toList();
    private final Map<Integer, List<Integer>> emitted = new HashMap<>();
    private final List<Runnable> tasks = new ArrayList<>();
    private final List<RuntimeException> thrown = new ArrayList<>();
    private final List<RuntimeException> reported = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private boolean insideOn;
    /** Kept here and not thrown, because the bus could catch what a listener throws. */
    private String firstFault = "";

    private Player(Version<EventBus> buses, Scenario scenario) {
        this.scenario = scenario;
        bus = buses.create((Executor) tasks::add, (Consumer<RuntimeException>) reported::add);
    }

    static void play(Version<EventBus> buses, Scenario scenario) {
        new Player(buses, scenario).play();
    }

    private void play() {
        try {
            scenario.steps().forEach(this::take);
            runAll();
        } catch (RuntimeException | StackOverflowError escaped) {
            throw new AssertionError(firstFault.isEmpty() ? describe("the bus threw " + escaped) : firstFault, escaped);
        }
        if (reported.size() != thrown.size() || !reported.containsAll(thrown)) {
            fault("listeners threw " + thrown + ", but onFailure got " + reported);
        }
        if (!firstFault.isEmpty()) {
            fail(firstFault);
        }
    }

    private void take(Step step) {
        if (step instanceof Step.Emit emit) {
            IntStream.range(0, emit.count()).forEach(i -> emit(emit.topic(), emit.sameAgain()));
        } else if (step instanceof Step.On on) {
            on(on.topic(), listeners.get(on.listener()));
        } else if (step instanceof Step.Off off) {
            off(off.topic(), listeners.get(off.listener()));
        } else if (step instanceof Step.Inside inside) {
            listeners.get(inside.listener()).nextSteps.add(inside.step());
        } else if (step instanceof Step.Throws throwing) {
            listeners.get(throwing.listener()).throwsNext = true;
        } else if (step instanceof Step.RunTask run) {
            runTask(run.index());
        } else {
            runAll();
        }
    }

    private void emit(int topic, boolean sameAgain) {
        List<Integer> events = emittedTo(topic);
        int last = events.isEmpty() ? topic * SECOND_TOPIC : events.get(events.size() - 1);
        int event = sameAgain ? last : last + 1;
        events.add(event);
        for (Listener listener : listeners) {
            Subscription subscription = listener.subscriptions.get(topic);
            if (subscription != null) {
                subscription.due.add(event);
            }
        }
        log.add("emit(" + topic(topic).name() + ", " + event + ")");
        bus.emit(topic(topic), event);
    }

    private void on(int topic, Listener listener) {
        if (listener.subscriptions.containsKey(topic)) {
            return; // The task leaves open what subscribing twice means.
        }
        List<Integer> events = emittedTo(topic);
        var subscription = new Subscription();
        subscription.due.addAll(
                events.subList(Math.max(0, events.size() - topic(topic).retained()), events.size()));
        listener.subscriptions.put(topic, subscription);
        log.add(Text.format(
                "on(%s retaining %d, %s)", topic(topic).name(), topic(topic).retained(), listener));
        insideOn = true;
        bus.on(topic(topic), listener);
        insideOn = false;
    }

    private void off(int topic, Listener listener) {
        listener.subscriptions.remove(topic);
        log.add("off(" + topic(topic).name() + ", " + listener + ")");
        bus.off(topic(topic), listener);
    }

    private void runTask(int index) {
        if (!tasks.isEmpty()) {
            int chosen = Math.min(index, tasks.size() - 1);
            log.add("the executor runs " + (chosen == 0 ? "a task" : "waiting task " + (chosen + 1) + " first"));
            tasks.remove(chosen).run();
        }
    }

    private void runAll() {
        for (int count = 0; !tasks.isEmpty() && count < MAX_TASKS; count++) {
            runTask(0);
        }
        if (!tasks.isEmpty()) {
            fail(describe("the bus never stops giving its executor work"));
        }
        for (Listener listener : listeners) {
            for (Subscription subscription : listener.subscriptions.values()) {
                if (!subscription.due.isEmpty()) {
                    fault("the executor is idle, and " + listener + " never heard " + subscription.due.peek());
                }
            }
        }
    }

    private void fault(String what) {
        if (firstFault.isEmpty()) {
            firstFault = describe(what);
        }
    }

    private String describe(String what) {
        int earlier = Math.max(0, log.size() - 24);
        String steps = String.join("; ", log.subList(earlier, log.size()));
        return (earlier > 0 ? earlier + " earlier steps; " : "") + steps + ": " + what;
    }

    private List<Integer> emittedTo(int topic) {
        return emitted.computeIfAbsent(topic, unused -> new ArrayList<>());
    }

    private Topic<Integer> topic(int number) {
        return scenario.topics().get(number);
    }

    private static final class Subscription {
        final Queue<Integer> due = new ArrayDeque<>();
        boolean busy;
    }

    private final class Listener implements Consumer<Integer> {
        final Map<Integer, Subscription> subscriptions = new LinkedHashMap<>();
        final Queue<Step> nextSteps = new ArrayDeque<>();
        final int number;
        boolean throwsNext;

        Listener(int number) {
            this.number = number;
        }

        @Override
        public void accept(Integer event) {
            Subscription subscription = subscriptions.get(event / SECOND_TOPIC);
            if (subscription == null) {
                fault(this + " heard " + event + ", though it is not subscribed to that topic");
            } else if (insideOn || subscription.busy) {
                fault(this + " heard " + event + " before " + (insideOn ? "on()" : "its last call") + " had returned");
            } else if (!event.equals(subscription.due.peek())) {
                fault(this + " heard " + event + ", not " + Objects.toString(subscription.due.peek(), "nothing"));
            } else {
                react(subscription, subscription.due.remove());
            }
        }

        private void react(Subscription subscription, int event) {
            log.add(this + " hears " + event + (nextSteps.isEmpty() ? "" : " and calls {"));
            if (!nextSteps.isEmpty()) {
                subscription.busy = true;
                while (!nextSteps.isEmpty()) {
                    take(nextSteps.remove());
                }
                subscription.busy = false;
                log.add("}");
            }
            if (throwsNext) {
                throwsNext = false;
                log.add(this + " throws");
                var failure = new RuntimeException(this + " at " + event);
                thrown.add(failure);
                throw failure;
            }
        }

        @Override
        public String toString() {
            return Character.toString('A' + number);
        }
    }
}
