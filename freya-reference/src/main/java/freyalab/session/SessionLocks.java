package freyalab.session;

import freyalab.support.LabOnly;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets one writer at a time change a session, while other sessions go on.
 *
 * <p>That takes two locks. The storage's lock keeps other processes out, but it belongs to the whole process, so our
 * own threads also take turns at a lock in memory. Both exist only while somebody has a claim on the session.
 */
@LabOnly
public final class SessionLocks implements WriteLocks {
    private final Storage storage;
    private final Map<String, Claimed> claimed = new HashMap<>();

    private static final class Claimed {
        final Storage.Lock againstProcesses;
        /** Fair, so that changes are stored in the order in which they arrived. */
        final ReentrantLock againstThreads = new ReentrantLock(true);

        int claims;

        Claimed(Storage.Lock againstProcesses) {
            this.againstProcesses = againstProcesses;
        }
    }

    public SessionLocks(Storage storage) {
        this.storage = storage;
    }

    /**
     * Keeps other processes out of the session until the result is closed. Our own threads may all claim it at once.
     *
     * @throws SessionBusyException if another process has it
     */
    @Override
    public Storage.Lock claim(String id) {
        Claimed session = enter(id);
        return () -> leave(id, session);
    }

    /** Runs a change after the session's earlier ones have ended. What it throws reaches its own caller alone. */
    @Override
    public void change(String id, Runnable readModifyWrite) {
        // Waiting counts as a claim, so the lock cannot be dropped and made anew under a waiter.
        Claimed session = enter(id);
        session.againstThreads.lock();
        try {
            readModifyWrite.run();
        } finally {
            session.againstThreads.unlock();
            leave(id, session);
        }
    }

    private synchronized Claimed enter(String id) {
        Claimed session = claimed.computeIfAbsent(id, unused -> new Claimed(lockOutOtherProcesses(id)));
        session.claims++;
        return session;
    }

    private synchronized void leave(String id, Claimed session) {
        if (--session.claims == 0) {
            claimed.remove(id);
            session.againstProcesses.close();
        }
    }

    private Storage.Lock lockOutOtherProcesses(String id) {
        try {
            return storage.tryLock(id).orElseThrow(() -> new SessionBusyException(id));
        } catch (IOException e) {
            throw new StorageException("lock session \"" + id + "\"", e);
        }
    }
}
