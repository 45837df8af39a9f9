package freyalab.ch08.eventreplay;

import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.event.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Tempting fixes. Each leaves delivery to a correct bus, and differs in one thing. */
final class NearMisses {
    private NearMisses() {}

    /** Keeps a history beside the bus, and hands it to a new listener through an executor. */
    private abstract static class SeparateHistory implements EventBus {
        private final Map<Topic<?>, List<Object>> history = new HashMap<>();
        private final EventBus live;
        private final Executor replay;

        SeparateHistory(Executor replay, Consumer<RuntimeException> onFailure) {
            this.live = new ReplayingEventBus(replay, onFailure);
            this.replay = replay;
        }

        @Override
        public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
            live.on(Topic.live(topic.name(), topic.type()), listener);
            List<Object> latest = List.copyOf(history.getOrDefault(topic, List.of()));
            replay.execute(
                    () -> latest.forEach(event -> listener.accept(topic.type().cast(event))));
        }

        @Override
        public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
            live.off(Topic.live(topic.name(), topic.type()), listener);
        }

        @Override
        public <T> void emit(Topic<T> topic, T event) {
            List<Object> latest = history.computeIfAbsent(topic, unused -> new ArrayList<>());
            latest.add(event);
            if (latest.size() > topic.retained()) {
                latest.remove(0);
            }
            live.emit(Topic.live(topic.name(), topic.type()), event);
        }
    }

    public static final class ReplaysInsideOn extends SeparateHistory {
        public ReplaysInsideOn(Executor later, Consumer<RuntimeException> onFailure) {
            super(Runnable::run, onFailure);
        }
    }

    /** Times its replay like the fix in version 0.4.1 of the tutorial. */
    public static final class DeferredReplay extends SeparateHistory {
        public DeferredReplay(Executor later, Consumer<RuntimeException> onFailure) {
            super(later, onFailure);
        }
    }

    /** Chooses what to keep like the fix in version 0.4.1 of the tutorial. */
    public static final class RetainsByName implements EventBus {
        private final EventBus bus;

        public RetainsByName(Executor later, Consumer<RuntimeException> onFailure) {
            bus = new ReplayingEventBus(later, onFailure);
        }

        @Override
        public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
            bus.on(guessed(topic), listener);
        }

        @Override
        public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
            bus.off(guessed(topic), listener);
        }

        @Override
        public <T> void emit(Topic<T> topic, T event) {
            bus.emit(guessed(topic), event);
        }

        private static <T> Topic<T> guessed(Topic<T> topic) {
            boolean keep = topic.name().contains("init") || topic.name().contains("register");
            return new Topic<>(topic.name(), topic.type(), keep ? Integer.MAX_VALUE : 0);
        }
    }

    /** Stores a wrapper around each listener, so off() looks for an object that is not in the list. */
    public static final class WrapsTheListener implements EventBus {
        private final EventBus bus;

        public WrapsTheListener(Executor later, Consumer<RuntimeException> onFailure) {
            bus = new ReplayingEventBus(later, onFailure);
        }

        @Override
        public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
            bus.on(topic, event -> listener.accept(event));
        }

        @Override
        public <T> void off(Topic<T> topic, Consumer<? super T> listener) {
            bus.off(topic, listener);
        }

        @Override
        public <T> void emit(Topic<T> topic, T event) {
            bus.emit(topic, event);
        }
    }
}
