package freyalab.cli.trace;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import java.util.function.Consumer;

/** Shows each event to an observer on the emitting thread, because a listener of the bus may hear it late or never. */
public record ObservedBus(EventBus bus, Consumer<Object> observer) implements EventBus {
    @Override
    public <T> void emit(Topic<T> topic, T event) {
        observer.accept(event);
        bus.emit(topic, event);
    }

    @Override
    public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
        bus.on(topic, listener);
    }

    @Override
    public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
        bus.off(topic, listener);
    }
}
