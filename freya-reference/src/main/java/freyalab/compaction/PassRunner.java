package freyalab.compaction;

import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.LabOnly;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/**
 * Runs passes over sessions that are in use: one at a time for each session, and each applied to the history that it
 * read. A pass waits seconds for a model, so no lock is held meanwhile and the conversation goes on.
 */
@LabOnly
public final class PassRunner implements PassScheduler {
    private final Set<String> busySessions = new HashSet<>();

    public PassRunner() {}

    /**
     * Waits until the session has no other pass, gives its history to this one, and stores the result.
     *
     * @return whether the history changed
     * @throws CancelledException if cancelled while it waits
     */
    @Override
    public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
        try (var registration = cancellation.onCancel(this::wakeWaiters)) {
            enter(session.id(), cancellation);
        }
        try {
            History basis = session.history();
            Snapshot next = pass.apply(basis).replacing(basis);
            return !next.equals(basis.snapshot()) && session.compact(basis, next);
        } finally {
            leave(session.id());
        }
    }

    private synchronized void enter(String sessionId, Cancellation cancellation) {
        while (!busySessions.add(sessionId)) {
            cancellation.throwIfCancelled();
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancelledException();
            }
        }
    }

    private synchronized void leave(String sessionId) {
        busySessions.remove(sessionId);
        notifyAll();
    }

    private synchronized void wakeWaiters() {
        notifyAll();
    }
}
