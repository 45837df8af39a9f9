package freyalab.ch06.coldsessions;

import freyalab.session.SessionCache;
import freyalab.session.Shelf;
import java.util.List;

/** Tempting fixes. Each loads lazily through a correct cache, and differs in what it evicts. */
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
}
