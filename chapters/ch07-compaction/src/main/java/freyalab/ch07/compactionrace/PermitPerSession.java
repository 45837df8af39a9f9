package freyalab.ch07.compactionrace;

import freyalab.compaction.Compaction;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Keeps one permit for each session id. A pass that waits for it looks at its cancellation now and then. */
public final class PermitPerSession implements Runner {
    private final Map<String, Semaphore> permits = new ConcurrentHashMap<>();

    public PermitPerSession() {}

    @Override
    public boolean run(Session session, Function<History, Compaction> pass, Cancellation cancellation) {
        Semaphore permit = permits.computeIfAbsent(session.id(), id -> new Semaphore(1, true));
        try {
            while (!permit.tryAcquire(20, TimeUnit.MILLISECONDS)) {
                cancellation.throwIfCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        try {
            History read = session.history();
            Compaction result = pass.apply(read);
            return !result.equals(Compaction.unchanged(read)) && session.compact(read, result.replacing(read));
        } finally {
            permit.release();
        }
    }
}
