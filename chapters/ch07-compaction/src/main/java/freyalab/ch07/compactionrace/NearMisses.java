package freyalab.ch07.compactionrace;

import freyalab.compaction.Compaction;
import freyalab.compaction.PassRunner;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import java.util.ArrayList;
import java.util.Map;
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
}
