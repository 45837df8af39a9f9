package freyalab.ch06.coldsessions;

import freyalab.session.Shelf;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Keeps a future for each session in one map. The first user completes it, and the others wait for it. */
public final class FutureCache implements Cache {
    private final Map<String, CompletableFuture<Object>> sessions = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Integer> users = new HashMap<>();
    private final Shelf<?> shelf;
    private final int capacity;

    public FutureCache(Shelf<?> shelf, int capacity) {
        this.shelf = shelf;
        this.capacity = capacity;
    }

    @Override
    public List<String> ids() {
        return shelf.ids();
    }

    @Override
    public Object acquire(String id) {
        CompletableFuture<Object> session;
        boolean first;
        synchronized (this) {
            first = !sessions.containsKey(id);
            session = sessions.computeIfAbsent(id, unused -> new CompletableFuture<>());
            users.merge(id, 1, Integer::sum);
            evict();
        }
        if (first) {
            try {
                session.complete(shelf.load(id));
            } catch (RuntimeException | Error e) {
                // join() would not wrap a CompletionException of the shelf's own.
                session.completeExceptionally(new CompletionException(e));
            }
        }
        try {
            return session.join();
        } catch (CompletionException e) {
            synchronized (this) {
                sessions.remove(id, session);
                release(id);
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    @Override
    public synchronized void release(String id) {
        users.computeIfPresent(id, (unused, count) -> count == 1 ? null : count - 1);
        sessions.computeIfPresent(id, (unused, session) -> session); // Counts as an access, so it moves to the end.
        evict();
    }

    private void evict() {
        if (sessions.size() > capacity) {
            sessions.keySet().removeIf(id -> sessions.size() > capacity && !users.containsKey(id));
        }
    }
}
