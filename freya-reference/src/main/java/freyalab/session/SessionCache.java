package freyalab.session;

import freyalab.support.LabOnly;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in memory the sessions that are in use, and the few that were used last. Safe for any thread.
 *
 * <p>A session in use is never evicted: its next user would load a second copy, and the two would drift apart. So the
 * capacity is passed only while more sessions than that are in use at once.
 */
@LabOnly
public final class SessionCache<S> implements LoadedSessions {
    private final Shelf<S> shelf;
    private final int capacity;
    private final Map<String, Entry> inUse = new HashMap<>();
    /** In the order of their release, so the first is the one to evict. */
    private final Map<String, Entry> idle = new LinkedHashMap<>();

    private final class Entry {
        int users;
        private @Nullable S session;

        /** Locks this entry alone, so that one slow load holds up no other session. */
        synchronized S loadOnce(String id) {
            if (session == null) {
                session = shelf.load(id);
            }
            return session;
        }
    }

    public SessionCache(Shelf<S> shelf, int capacity) {
        this.shelf = shelf;
        this.capacity = capacity;
    }

    /** The stored sessions. Loads none of them. */
    @Override
    public List<String> ids() {
        return shelf.ids();
    }

    /** The one copy of a session. Each call that returns needs a {@link #release}. */
    @Override
    public S acquire(String id) {
        Entry entry = pin(id);
        try {
            return entry.loadOnce(id);
        } catch (RuntimeException | Error e) {
            release(id);
            throw e;
        }
    }

    @Override
    public synchronized void release(String id) {
        Entry entry = inUse.get(id);
        if (entry == null) {
            throw new IllegalStateException("session \"" + id + "\" is not in use");
        }
        if (--entry.users == 0) {
            inUse.remove(id);
            // An entry whose load failed would take the place of a session.
            if (entry.session != null) {
                idle.put(id, entry);
                evict();
            }
        }
    }

    private synchronized Entry pin(String id) {
        Entry entry = inUse.computeIfAbsent(id, unused -> idle.containsKey(id) ? idle.remove(id) : new Entry());
        entry.users++;
        evict();
        return entry;
    }

    private void evict() {
        while (!idle.isEmpty() && inUse.size() + idle.size() > capacity) {
            idle.remove(idle.keySet().iterator().next());
        }
    }
}
