package ch06.lostupdate;

import freyalab.ch06.lostupdate.Locks;
import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import freyalab.session.StorageException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Holds the session's file lock during every change, and shares it among this process's users. */
public final class MyLocks implements Locks {
    private final Storage storage;
    private final Map<String, Claimed> claimed = new HashMap<>();

    private static final class Claimed {
        final Storage.Lock fileLock;
        int claims;

        Claimed(Storage.Lock fileLock) {
            this.fileLock = fileLock;
        }
    }

    public MyLocks(Storage storage) {
        this.storage = storage;
    }

    @Override
    public synchronized Storage.Lock claim(String id) {
        Claimed session = claimed.computeIfAbsent(id, unused -> new Claimed(lockFile(id)));
        session.claims++;
        return () -> release(id, session);
    }

    @Override
    public void change(String id, Runnable readModifyWrite) {
        try (Storage.Lock lock = claim(id)) {
            readModifyWrite.run();
        }
    }

    private synchronized void release(String id, Claimed session) {
        if (--session.claims == 0) {
            claimed.remove(id);
            session.fileLock.close();
        }
    }

    private Storage.Lock lockFile(String id) {
        try {
            return storage.tryLock(id).orElseThrow(() -> new SessionBusyException(id));
        } catch (IOException e) {
            throw new StorageException("lock session \"" + id + "\"", e);
        }
    }
}
