package freyalab.ch08.eventreplay;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Links the events of a topic into one chain. A subscription is only a position in that chain. */
public final class ChainEventBus implements EventBus {
    private static final int MAX_BEHIND = 100_000;

    private final Map<Topic<?>, Chain> chains = new ConcurrentHashMap<>();
    private final Executor later;
    private final Consumer<RuntimeException> onFailure;

    public ChainEventBus(Executor later, Consumer<RuntimeException> onFailure) {
        this.later = later;
        this.onFailure = onFailure;
    }

    @Override
    public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
        Chain chain = chainOf(topic);
        var reader = new Reader(listener, event -> listener.accept(topic.type().cast(event)));
        synchronized (chain) {
            reader.heard = chain.beforeRetained;
            chain.readers.add(reader);
        }
        later.execute(() -> catchUp(chain, reader));
    }

    @Override
    public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
        chainOf(topic).readers.removeIf(reader -> reader.key.equals(listener));
    }

    @Override
    public <T> void emit(Topic<T> topic, T event) {
        Chain chain = chainOf(topic);
        synchronized (chain) {
            chain.last.next = new Link(chain.last.number + 1, event);
            chain.last = chain.last.next;
            Link oldest = chain.beforeRetained.next;
            if (oldest != null && chain.last.number - oldest.number >= topic.retained()) {
                chain.beforeRetained = oldest;
            }
            if (chain.readers.removeIf(reader -> chain.beforeRetained.number - reader.heard.number > MAX_BEHIND)) {
                onFailure.accept(new IllegalStateException("监听器积压过多，已退订：" + topic.name()));
            }
        }
        chain.readers.forEach(reader -> catchUp(chain, reader));
    }

    private void catchUp(Chain chain, Reader reader) {
        while (true) {
            Link next;
            synchronized (chain) {
                next = reader.heard.next;
                if (next == null || reader.busy || !chain.readers.contains(reader)) {
                    return;
                }
                reader.heard = next;
                reader.busy = true;
            }
            try {
                reader.listener.accept(next.event);
            } catch (RuntimeException failure) {
                onFailure.accept(failure);
            } finally {
                reader.busy = false;
            }
        }
    }

    private Chain chainOf(Topic<?> topic) {
        return chains.computeIfAbsent(topic, unused -> new Chain());
    }

    private static final class Link {
        final long number;
        final Object event;

        @Nullable
        Link next;

        Link(long number, Object event) {
            this.number = number;
            this.event = event;
        }
    }

    private static final class Chain {
        final List<Reader> readers = new CopyOnWriteArrayList<>();
        Link last = new Link(0, "");
        Link beforeRetained = last;
    }

    private static final class Reader {
        final Object key;
        final Consumer<Object> listener;
        Link heard = new Link(0, "");
        volatile boolean busy;

        Reader(Object key, Consumer<Object> listener) {
            this.key = key;
            this.listener = listener;
        }
    }
}
