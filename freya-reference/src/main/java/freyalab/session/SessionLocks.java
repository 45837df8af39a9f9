package freyalab.session;

import freyalab.support.LabOnly;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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
    private final Map<String, Claimed> claimed = new ConcurrentHashMap<>();

    /** Its monitor guards the file lock and the count, so a slow disk holds up only this session. */
    private static final class Claimed {
        /** Fair, so that changes are stored in the order in which they arrived. */
        final ReentrantLock againstThreads = new ReentrantLock(true);

        Storage.Lock againstProcesses = () -> {};
        int claims;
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

    private Claimed enter(String id) {
        while (true) {
            Claimed session = claimed.computeIfAbsent(id, unused -> new Claimed());
            synchronized (session) {
                // Its last user may have removed it while we waited for the monitor.
                if (session.equals(claimed.get(id))) {
                    if (session.claims == 0) {
                        // It stays in the map only if the file lock is granted.
                        try {
                            session.againstProcesses = lockOutOtherProcesses(id);
                        } catch (RuntimeException e) {
                            claimed.remove(id);
                            throw e;
                        }
                    }
                    session.claims++;
                    return session;
                }
            }
        }
    }

    private void leave(String id, Claimed session) {
        synchronized (session) {
            if (--session.claims == 0) {
                // Closed before it is removed, or a newcomer would be refused by our own lock.
                session.againstProcesses.close();
                claimed.remove(id);
            }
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
