package freyalab.event;

import freyalab.support.Api;
import freyalab.support.Slot;
import java.util.function.Consumer;

/**
 * Carries events to listeners, each in order and exactly once. Implementations take an {@code Executor} that runs work
 * later, never within {@code execute}, and a {@code Consumer<RuntimeException>} that hears of failing listeners.
 *
 * <p>Any thread may call the bus, and so may a listener. A listener gets the events of a topic one at a time.
 */
@Api
public interface EventBus {
    Slot<EventBus> SLOT = new Slot<>("eventBus");

    /** Subscribes. The topic's retained events arrive first, though never from inside this call. */
    <T> void on(Topic<T> topic, Consumer<? super T> listener);

    /** Unsubscribes. Events that are still on their way to this listener are dropped. */
    <T> void off(Topic<T> topic, Consumer<? super T> listener);

    <T> void emit(Topic<T> topic, T event);
}
