package ch06.coldsessions;

import freyalab.ch06.coldsessions.Cache;
import freyalab.session.Shelf;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads the sessions at start, so that no request has to wait for the disk. */
public final class MyCache<S> implements Cache {
    private final Shelf<S> shelf;
    private final Map<String, S> sessions;

    public MyCache(Shelf<S> shelf, int capacity) {
        this.shelf = shelf;
        this.sessions = new HashMap<>(capacity);
        for (String id : shelf.ids()) {
            sessions.put(id, shelf.load(id));
        }
    }

    @Override
    public synchronized List<String> ids() {
        return List.copyOf(sessions.keySet());
    }

    @Override
    public synchronized S acquire(String id) {
        return sessions.computeIfAbsent(id, shelf::load);
    }

    @Override
    public void release(String id) {
        // It stays ready for the next request.
    }
}
