package freyalab.ch08.eventreplay;

import static org.assertj.core.api.Assertions.fail;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** One bus, used by several threads. A bus may make a thread wait, so each race judges only the end result. */
final class Races {
    private static final int THREADS = 3;
    private static final int MAX_TASKS = 1_000_000;

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final EventBus bus;
    private final Topic<Integer> topic;

    Races(Version<EventBus> buses, int retained) {
        Executor later = task -> {
            tasks.add(task);
            Pause.once();
        };
        bus = buses.create(later, (Consumer<RuntimeException>) failure -> {});
        topic = new Topic<>("prices", Integer.class, retained);
    }

    /** A thread stops in the listener during the replay, and the others emit and subscribe meanwhile. */
    void slowReplay() {
        var slow = new RaceListener();
        var late = new RaceListener();
        bus.emit(topic, 1);
        bus.emit(topic, 2);
        bus.on(topic, slow);
        Racer replay = Pause.racer(this::runTasks);
        Racer emitter = Racer.running(() -> emitAndRunTasks(3));
        Racer subscriber = Racer.running(() -> bus.on(topic, late));
        Racer.finishAll(replay, emitter, subscriber);
        runTasks();
        String race = "emit 1 and 2, on; while the listener is busy with 1, other threads emit 3 and subscribe";
        slow.assertHeard(race, List.of(1, 2, 3));
        late.assertHeard(race + "; the later subscriber", List.of(1, 2, 3));
    }

    /** A thread stops in the listener, or in the executor, during a live event. */
    void slowLiveEvent() {
        var slow = new RaceListener();
        var other = new RaceListener();
        bus.on(topic, slow);
        bus.on(topic, other);
        runTasks();
        Racer first = Pause.racer(() -> emitAndRunTasks(1));
        Racer second = Racer.running(() -> emitAndRunTasks(2));
        Racer third = Racer.running(this::runTasks);
        Racer.finishAll(first, second, third);
        runTasks();
        String race = "on, on; while one thread is still delivering 1, another emits 2";
        slow.assertHeard(race, List.of(1, 2));
        other.assertHeard(race + "; the second listener", List.of(1, 2));
    }

    /** A thread stops inside on(), when it has just handed a task to the executor. */
    void slowSubscriber() {
        var listener = new RaceListener();
        bus.emit(topic, 1);
        Racer subscriber = Pause.racer(() -> bus.on(topic, listener));
        Racer executor = Racer.running(this::runTasks);
        Racer emitter = Racer.running(() -> emitAndRunTasks(2));
        Racer.finishAll(subscriber, executor, emitter);
        runTasks();
        listener.assertHeard(
                "emit 1; while on() is calling the executor, other threads run it and emit 2", List.of(1, 2));
    }

    /** A thread stops inside off(), when the bus compares two listeners, and the others subscribe and emit. */
    void slowUnsubscriber() {
        var staying = new RaceListener();
        var leaving = new RaceListener();
        var joining = new RaceListener();
        bus.on(topic, staying);
        bus.on(topic, leaving);
        runTasks();
        Racer unsubscriber = Pause.racer(() -> bus.off(topic, leaving));
        Racer subscriber = Racer.running(() -> bus.on(topic, joining));
        Racer emitter = Racer.running(() -> emitAndRunTasks(1));
        Racer.finishAll(unsubscriber, subscriber, emitter);
        emitAndRunTasks(2);
        String race = "while one thread is inside off(), others subscribe and emit 1; then emit 2";
        staying.assertHeard(race, List.of(1, 2));
        joining.assertHeard(race + "; the new subscriber", List.of(1, 2));
    }

    /** No pause can reach a gap between two lines of the bus, so these threads run freely, and often overlap there. */
    void manyEmitters() {
        int each = topic.retained() / THREADS;
        var listener = new RaceListener();
        bus.on(topic, listener);
        runTogether(thread -> IntStream.range(0, each).forEach(i -> emitAndRunTasks(thread * each + i)));
        // A stable sort by thread keeps the order in which each thread's events were heard.
        listener.heard.sort(Comparator.comparing(event -> event / each));
        String race = THREADS + " threads emit " + each + " numbers each";
        listener.assertHeard(race, IntStream.range(0, THREADS * each).boxed().toList());
    }

    /** Also free-running. Wherever a subscriber joins the count, it must hear no gap and no number twice. */
    void manySubscribers() {
        Queue<RaceListener> listeners = new ConcurrentLinkedQueue<>();
        runTogether(thread -> {
            if (thread == 0) {
                IntStream.range(0, 5_000).forEach(this::emitAndRunTasks);
                return;
            }
            var previous = new RaceListener();
            for (int i = 0; i < 1_000; i++) {
                var listener = new RaceListener();
                listeners.add(listener);
                bus.on(topic, listener);
                runTasks();
                bus.off(topic, previous);
                previous = listener;
                giveWayNowAndThen(i);
            }
        });
        for (RaceListener listener : listeners) {
            int first = listener.heard.isEmpty() ? 0 : listener.heard.get(0);
            listener.assertHeard(
                    "one thread emits 0, 1, 2 and so on, while others subscribe",
                    IntStream.range(first, first + listener.heard.size())
                            .boxed()
                            .toList());
        }
    }

    /**
     * Also free-running. An event that comes just as a delivery ends can be left in its queue. The next event would
     * bring it along and hide the fault, so this race counts the events each time that the bus is idle.
     */
    void lastEvent() {
        var heard = new AtomicInteger();
        var emittedByOther = new AtomicInteger();
        var over = new AtomicBoolean();
        var otherIsEmitting = new Object();
        bus.on(topic, event -> heard.incrementAndGet());
        Racer other = Racer.running(() -> {
            while (!over.get()) {
                LockSupport.parkNanos(1);
                synchronized (otherIsEmitting) {
                    bus.emit(topic, 0);
                    emittedByOther.incrementAndGet();
                }
            }
        });
        try {
            for (int round = 1; round <= 100_000 && emittedByOther.get() < 300; round++) {
                bus.emit(topic, round);
                runTasks();
                synchronized (otherIsEmitting) {
                    runTasks();
                    int emitted = round + emittedByOther.get();
                    if (heard.get() != emitted) {
                        fail("two threads emitted %d events; the executor is idle, and %s were heard", emitted, heard);
                    }
                }
            }
        } finally {
            over.set(true);
        }
        Racer.finishAll(other);
    }

    private void runTogether(IntConsumer work) {
        var start = new Phaser(THREADS);
        Racer.finishAll(IntStream.range(0, THREADS)
                .mapToObj(thread -> Racer.pausing(pause -> {
                    pause.run();
                    start.arriveAndAwaitAdvance();
                    work.accept(thread);
                }))
                .toArray(Racer[]::new));
        runTasks();
    }

    private void emitAndRunTasks(int event) {
        bus.emit(topic, event);
        runTasks();
        giveWayNowAndThen(event);
    }

    /** A thread that wakes interrupts another one at any line. So they overlap even when they share one core. */
    private static void giveWayNowAndThen(int count) {
        if (count % 50 == 49) {
            LockSupport.parkNanos(1);
        }
    }

    private void runTasks() {
        for (int count = 0; count < MAX_TASKS; count++) {
            Runnable task = tasks.poll();
            if (task == null) {
                return;
            }
            task.run();
        }
        throw new IllegalStateException("the bus never stops giving its executor work");
    }
}
