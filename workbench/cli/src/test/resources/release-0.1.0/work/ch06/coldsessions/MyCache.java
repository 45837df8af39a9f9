package ch06.coldsessions;

import freyalab.session.Shelf;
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
public final class MyCache<S> {
    private final Shelf<S> shelf;
    private final int capacity;
    private final Map<String, Slot> inUse = new HashMap<>();
    /** In the order of their release, so the first is the one to evict. */
    private final Map<String, Slot> idle = new LinkedHashMap<>();

    private final class Slot {
        int users;
        private @Nullable S session;

        /** Locks this slot alone, so that one slow load holds up no other session. */
        synchronized S loadOnce(String id) {
            if (session == null) {
                session = shelf.load(id);
            }
            return session;
        }
    }

    public MyCache(Shelf<S> shelf, int capacity) {
        this.shelf = shelf;
        this.capacity = capacity;
    }

    /** The stored sessions. Loads none of them. */
    public List<String> ids() {
        return shelf.ids();
    }

    /** The one copy of a session. Each call that returns needs a {@link #release}. */
    public S acquire(String id) {
        Slot slot = pin(id);
        try {
            return slot.loadOnce(id);
        } catch (RuntimeException e) {
            release(id);
            throw e;
        }
    }

    public synchronized void release(String id) {
        Slot slot = inUse.get(id);
        if (slot == null) {
            throw new IllegalStateException("session \"" + id + "\" is not in use");
        }
        if (--slot.users == 0) {
            inUse.remove(id);
            idle.put(id, slot);
            evict();
        }
    }

    private synchronized Slot pin(String id) {
        Slot slot = inUse.computeIfAbsent(id, unused -> idle.containsKey(id) ? idle.remove(id) : new Slot());
        slot.users++;
        evict();
        return slot;
    }

    private void evict() {
        while (!idle.isEmpty() && inUse.size() + idle.size() > capacity) {
            idle.remove(idle.keySet().iterator().next());
        }
    }
}
