package ch08.eventreplay;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each listener one mailbox, through which replayed and live events both pass, so neither overtakes the other.
 * The bus's lock guards all state, and no listener is ever called while it is held.
 */
public final class MyEventBus implements EventBus {
    /** A listener that falls this far behind is stuck: it is unsubscribed and reported. */
    private static final int MAX_BACKLOG = 100_000;

    private final Executor later;
    private final Consumer<RuntimeException> onFailure;
    private final Map<Topic<?>, Queue<Object>> retained = new HashMap<>();
    private final Map<Topic<?>, List<Mailbox<?>>> mailboxes = new HashMap<>();

    public MyEventBus(Executor later, Consumer<RuntimeException> onFailure) {
        this.later = later;
        this.onFailure = onFailure;
    }

    @Override
    public <T> void on(Topic<T> topic, Consumer<? super T> listener) {
        var mailbox = new Mailbox<>(topic, listener);
        synchronized (this) {
            mailboxesOf(topic).add(mailbox);
            if (!mailbox.waiting.addAll(retainedOf(topic))) {
                return;
            }
        }
        later.execute(() -> deliver(mailbox));
    }

    @Override
    public synchronized <T> void off(Topic<T> topic, Consumer<? super T> listener) {
        for (Mailbox<?> mailbox : List.copyOf(mailboxesOf(topic))) {
            if (mailbox.listener.equals(listener)) {
                close(mailbox);
            }
        }
    }

    @Override
    public <T> void emit(Topic<T> topic, T event) {
        List<Mailbox<?>> recipients;
        synchronized (this) {
            Queue<Object> latest = retainedOf(topic);
            latest.add(event);
            if (latest.size() > topic.retained()) {
                latest.remove();
            }
            recipients = List.copyOf(mailboxesOf(topic));
            recipients.forEach(mailbox -> mailbox.waiting.add(event));
        }
        for (Mailbox<?> mailbox : recipients) {
            if (closeIfStuck(mailbox)) {
                onFailure.accept(new IllegalStateException("dropped a stuck listener of " + topic.name()));
            }
            deliver(mailbox);
        }
    }

    private <T> void deliver(Mailbox<T> mailbox) {
        for (Object event = claim(mailbox); event != null; event = claim(mailbox)) {
            try {
                mailbox.listener.accept(mailbox.topic.type().cast(event));
            } catch (RuntimeException failure) {
                onFailure.accept(failure);
            } finally {
                release(mailbox);
            }
        }
    }

    /** The next event, unless the listener is busy: then whoever is calling it will come back for more. */
    private synchronized @Nullable Object claim(Mailbox<?> mailbox) {
        if (mailbox.busy || mailbox.waiting.isEmpty()) {
            return null;
        }
        mailbox.busy = true;
        return mailbox.waiting.remove();
    }

    private synchronized void release(Mailbox<?> mailbox) {
        mailbox.busy = false;
    }

    private synchronized boolean closeIfStuck(Mailbox<?> mailbox) {
        boolean stuck = mailbox.waiting.size() - mailbox.topic.retained() > MAX_BACKLOG;
        if (stuck) {
            close(mailbox);
        }
        return stuck;
    }

    private void close(Mailbox<?> mailbox) {
        mailboxesOf(mailbox.topic).remove(mailbox);
        mailbox.waiting.clear();
    }

    private Queue<Object> retainedOf(Topic<?> topic) {
        return retained.computeIfAbsent(topic, unused -> new ArrayDeque<>());
    }

    private List<Mailbox<?>> mailboxesOf(Topic<?> topic) {
        return mailboxes.computeIfAbsent(topic, unused -> new ArrayList<>());
    }

    private static final class Mailbox<T> {
        final Topic<T> topic;
        final Consumer<? super T> listener;
        final Queue<Object> waiting = new ArrayDeque<>();
        boolean busy;

        Mailbox(Topic<T> topic, Consumer<? super T> listener) {
            this.topic = topic;
            this.listener = listener;
        }
    }
}
