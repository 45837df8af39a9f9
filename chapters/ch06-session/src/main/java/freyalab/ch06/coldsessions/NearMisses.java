package freyalab.ch06.coldsessions;

import freyalab.session.SessionCache;
import freyalab.session.Shelf;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tempting fixes. Each loads lazily. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements Cache {
        private final SessionCache<?> cache;

        Variation(Shelf<?> shelf, int capacity) {
            cache = new SessionCache<>(shelf, capacity);
        }

        @Override
        public List<String> ids() {
            return cache.ids();
        }

        @Override
        public Object acquire(String id) {
            return cache.acquire(id);
        }

        @Override
        public void release(String id) {
            cache.release(id);
        }
    }

    /** Behaves like upstream's lazy loading (tutorial 0.4.1, Freya 0.3.0). */
    public static final class NeverEvicts extends Variation {
        public NeverEvicts(Shelf<?> shelf, int capacity) {
            super(shelf, Integer.MAX_VALUE);
        }
    }

    /** A plain least-recently-used map, which does not know who still holds what it handed out. */
    public static final class EvictsInUse extends Variation {
        public EvictsInUse(Shelf<?> shelf, int capacity) {
            super(shelf, capacity);
        }

        @Override
        public Object acquire(String id) {
            Object session = super.acquire(id);
            super.release(id);
            return session;
        }

        @Override
        public void release(String id) {}
    }

    public static final class KeepsNothing extends Variation {
        public KeepsNothing(Shelf<?> shelf, int capacity) {
            super(shelf, 0);
        }
    }

    /** Right in all that the core task asks. */
    public static class OneLock implements Cache {
        private final Map<String, Object> sessions = new LinkedHashMap<>(16, 0.75f, true);
        final Map<String, Integer> users = new HashMap<>();
        private final Shelf<?> shelf;
        private final int capacity;

        public OneLock(Shelf<?> shelf, int capacity) {
            this.shelf = shelf;
            this.capacity = capacity;
        }

        @Override
        public List<String> ids() {
            return shelf.ids();
        }

        @Override
        public synchronized Object acquire(String id) {
            Object session = sessions.computeIfAbsent(id, shelf::load);
            users.merge(id, 1, Integer::sum);
            evict();
            return session;
        }

        @Override
        public synchronized void release(String id) {
            leave(id);
        }

        final void leave(String id) {
            users.computeIfPresent(id, (unused, count) -> count == 1 ? null : count - 1);
            evict();
        }

        private void evict() {
            sessions.keySet().removeIf(id -> sessions.size() > capacity && !users.containsKey(id));
        }
    }

    public static final class ReleasesWithoutTheLock extends OneLock {
        public ReleasesWithoutTheLock(Shelf<?> shelf, int capacity) {
            super(shelf, capacity);
        }

        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized")
        public void release(String id) {
            leave(id);
        }
    }

    public static final class CountsBeforeLoading extends OneLock {
        public CountsBeforeLoading(Shelf<?> shelf, int capacity) {
            super(shelf, capacity);
        }

        @Override
        public synchronized Object acquire(String id) {
            users.merge(id, 1, Integer::sum); // Never taken back if the load throws.
            Object session = super.acquire(id);
            release(id);
            return session;
        }
    }
}
