package freyalab.ch07.compactionrace;

import freyalab.compaction.Compaction;
import freyalab.compaction.PassRunner;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Tempting fixes. Each keeps the messages that arrive during a single pass. */
final class NearMisses {
    private NearMisses() {}

    /** Behaves like the background pass of Freya 0.3.0, which remembers an index and cuts there later. */
    public static final class StaleIndex implements Runner {
        public StaleIndex() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            Compaction result = pass.apply(session.history());
            History current = session.history();
            int index = Math.min(result.removed().size(), current.messages().size());
            return session.compact(
                    current, new Snapshot(current.snapshot().dropped() + index, result.summary(), Map.of()));
        }
    }

    public static final class HoldsTheSessionLock implements Runner {
        private final PassRunner runner = new PassRunner();

        public HoldsTheSessionLock() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            return runner.run(session, history -> underLock(session, pass, history), cancellation);
        }

        // A session is locked for as long as an update takes.
        private static Compaction underLock(Session session, Function<History, Compaction> pass, History history) {
            var result = new ArrayList<Compaction>();
            session.update(state -> {
                result.add(pass.apply(history));
                return state;
            });
            return result.get(0);
        }
    }

    public static final class OneLockForAll implements Runner {
        private final PassRunner runner = new PassRunner();

        public OneLockForAll() {}

        @Override
        public synchronized boolean run(
                Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            return runner.run(session, pass, cancellation);
        }
    }

    public static final class FirstToFinishWins implements Runner {
        public FirstToFinishWins() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            return new PassRunner().run(session, pass, cancellation);
        }
    }

    public static final class NoFinally implements Runner {
        private final Map<String, Semaphore> permits = new ConcurrentHashMap<>();

        public NoFinally() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            Semaphore permit = permits.computeIfAbsent(session.id(), id -> new Semaphore(1));
            permit.acquireUninterruptibly();
            boolean changed = new PassRunner().run(session, pass, cancellation);
            permit.release();
            return changed;
        }
    }

    public static final class RemovesTheLock implements Runner {
        private final Map<String, Object> locks = new ConcurrentHashMap<>();

        public RemovesTheLock() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            Object lock = locks.computeIfAbsent(session.id(), id -> new Object());
            synchronized (lock) {
                try {
                    return new PassRunner().run(session, pass, cancellation);
                } finally {
                    locks.remove(session.id());
                }
            }
        }
    }

    public static final class ComparesTooLate implements Runner {
        private final PassRunner runner = new PassRunner();

        public ComparesTooLate() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            var results = new ArrayList<Compaction>();
            Function<History, Compaction> recorded = history -> {
                results.add(pass.apply(history));
                return results.get(0);
            };
            runner.run(session, recorded, cancellation);
            return !results.get(0).kept().equals(session.history().messages());
        }
    }

    /** Model-written in a blind trial. */
    public static final class ComparesOnlyPlaces implements Runner {
        private final PassRunner runner = new PassRunner();

        public ComparesOnlyPlaces() {}

        @Override
        public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
            return runner.run(session, history -> ifChanged(history, pass.apply(history)), cancellation);
        }

        private static Compaction ifChanged(History history, Compaction result) {
            Snapshot old = history.snapshot();
            Snapshot next = result.replacing(history);
            boolean same = next.dropped() == old.dropped()
                    && next.summary().equals(old.summary())
                    && next.shortened().keySet().equals(old.shortened().keySet());
            return same ? Compaction.unchanged(history) : result;
        }
    }
}
