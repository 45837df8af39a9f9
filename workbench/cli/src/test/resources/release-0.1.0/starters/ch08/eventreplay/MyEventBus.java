package ch08.eventreplay;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The classic observer: a list of listeners for each topic, called in turn. */
public final class MyEventBus implements EventBus {
    private final Map<Topic<?>, List<Consumer<?>>> listeners = new ConcurrentHashMap<>();
    private final Consumer<RuntimeException> onFailure;

    public MyEventBus(Executor later, Consumer<RuntimeException> onFailure) {
        this.onFailure = onFailure;
    }

    @Override
    public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
        listenersOf(topic).add(listener);
    }

    @Override
    public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
        listenersOf(topic).remove(listener);
    }

    @Override
    @SuppressWarnings("unchecked") // on() files a listener only under a topic of its own type.
    public <T> void emit(Topic<T> topic, T event) {
        try {
            for (Consumer<?> listener : listenersOf(topic)) {
                ((Consumer<? super T>) listener).accept(event);
            }
        } catch (RuntimeException failure) {
            onFailure.accept(failure);
        }
    }

    private List<Consumer<?>> listenersOf(Topic<?> topic) {
        return listeners.computeIfAbsent(topic, unused -> new CopyOnWriteArrayList<>());
    }
}
