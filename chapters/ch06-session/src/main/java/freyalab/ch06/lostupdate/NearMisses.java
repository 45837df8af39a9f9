package freyalab.ch06.lostupdate;

import freyalab.session.MemoryStorage;
import freyalab.session.SessionLocks;
import freyalab.session.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Tempting fixes. Most keep the reference's file lock, and add their own way for threads to take turns. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements Locks {
        private final SessionLocks files;

        Variation(Storage storage) {
            files = new SessionLocks(storage);
        }

        abstract void inTurn(String id, Runnable change);

        @Override
        public Storage.Lock claim(String id) {
            return files.claim(id);
        }

        @Override
        public void change(String id, Runnable readModifyWrite) {
            try (Storage.Lock claim = claim(id)) {
                inTurn(id, readModifyWrite);
            }
        }

        static void holding(Lock lock, Runnable change) {
            lock.lock();
            try {
                change.run();
            } finally {
                lock.unlock();
            }
        }
    }

    public static final class GlobalLock extends Variation {
        private final Lock everyone = new ReentrantLock(true);

        public GlobalLock(Storage storage) {
            super(storage);
        }

        @Override
        void inTurn(String id, Runnable change) {
            holding(everyone, change);
        }
    }

    /** Behaves like upstream's queue (tutorial 0.4.1, Freya 0.3.0): a change runs only if the last one succeeded. */
    public static final class PoisonedQueue extends Variation {
        private final Map<String, CompletableFuture<Boolean>> last = new ConcurrentHashMap<>();

        public PoisonedQueue(Storage storage) {
            super(storage);
        }

        @Override
        void inTurn(String id, Runnable change) {
            var mine = new CompletableFuture<Boolean>();
            CompletableFuture<Boolean> before = last.put(id, mine);
            try {
                if (before != null) {
                    before.join();
                }
                change.run();
                mine.complete(true);
            } catch (RuntimeException | Error e) {
                mine.completeExceptionally(e);
                throw e;
            } finally {
                last.remove(id, mine);
            }
        }
    }

    public static final class ForgetsTheLock extends Variation {
        private final Map<String, Lock> locks = new ConcurrentHashMap<>();

        public ForgetsTheLock(Storage storage) {
            super(storage);
        }

        @Override
        void inTurn(String id, Runnable change) {
            try {
                holding(locks.computeIfAbsent(id, unused -> new ReentrantLock(true)), change);
            } finally {
                locks.remove(id);
            }
        }
    }

    public static final class ThreadsOnly extends Variation {
        private final Map<String, Lock> locks = new ConcurrentHashMap<>();

        public ThreadsOnly(Storage unused) {
            super(new MemoryStorage()); // No other process can see its locks.
        }

        @Override
        void inTurn(String id, Runnable change) {
            holding(locks.computeIfAbsent(id, unused -> new ReentrantLock(true)), change);
        }
    }

    public static final class StripedLocks extends Variation {
        private final List<ReentrantLock> stripes =
                Stream.generate(() -> new ReentrantLock(true)).limit(64).toList();

        public StripedLocks(Storage storage) {
            super(storage);
        }

        @Override
        void inTurn(String id, Runnable change) {
            holding(stripes.get(Math.floorMod(id.hashCode(), stripes.size())), change);
        }
    }

    public static final class GetThenPut extends Variation {
        private final Map<String, Lock> locks = new ConcurrentHashMap<>();

        public GetThenPut(Storage storage) {
            super(storage);
        }

        @Override
        void inTurn(String id, Runnable change) {
            Lock lock = locks.get(id);
            if (lock == null) {
                lock = new ReentrantLock(true);
                locks.put(id, lock);
            }
            holding(lock, change);
        }
    }

    /** Model-written in a blind trial. */
    public static final class ClosesOutsideTheMonitor implements Locks {
        private final Map<String, Lock> turns = new ConcurrentHashMap<>();
        private final Map<String, Storage.Lock> files = new ConcurrentHashMap<>();
        private final Map<String, Integer> holders = new ConcurrentHashMap<>();
        private final Storage storage;

        public ClosesOutsideTheMonitor(Storage storage) {
            this.storage = storage;
        }

        @Override
        public synchronized Storage.Lock claim(String id) {
            Storage.Lock file = files.computeIfAbsent(id, new NaiveLocks(storage)::claim);
            holders.merge(id, 1, Integer::sum);
            return () -> {
                synchronized (this) {
                    if (holders.merge(id, -1, Integer::sum) > 0) {
                        return;
                    }
                    files.remove(id);
                }
                file.close();
            };
        }

        @Override
        public void change(String id, Runnable readModifyWrite) {
            Variation.holding(turns.computeIfAbsent(id, unused -> new ReentrantLock(true)), () -> {
                try (Storage.Lock claim = claim(id)) {
                    readModifyWrite.run();
                }
            });
        }
    }

    public static final class SwallowsFailures extends Variation {
        private final Map<String, Lock> locks = new ConcurrentHashMap<>();

        public SwallowsFailures(Storage storage) {
            super(storage);
        }

        @Override
        void inTurn(String id, Runnable change) {
            try {
                holding(locks.computeIfAbsent(id, unused -> new ReentrantLock(true)), change);
            } catch (RuntimeException e) {
                // So that it cannot harm the next change.
            }
        }
    }

    public static final class WritesLater extends Variation {
        private final List<Runnable> batch = new ArrayList<>();

        public WritesLater(Storage storage) {
            super(storage);
        }

        @Override
        synchronized void inTurn(String id, Runnable change) {
            batch.add(change);
            if (batch.size() == 100) {
                batch.forEach(Runnable::run);
                batch.clear();
            }
        }
    }
}
