package freyalab.ch06.lostupdate;

import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import freyalab.session.StorageException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Gives each claimed session one writer thread, which runs its changes one after another. */
public final class WriterThreadLocks implements Locks {
    private final Storage storage;
    private final Map<String, Writer> writers = new ConcurrentHashMap<>();

    public WriterThreadLocks(Storage storage) {
        this.storage = storage;
    }

    @Override
    public Storage.Lock claim(String id) {
        return writerOf(id).claim(id);
    }

    @Override
    public void change(String id, Runnable readModifyWrite) {
        Runnable wrapping = () -> {
            try {
                readModifyWrite.run();
            } catch (CompletionException e) {
                // A future wraps every failure but this one.
                throw new CompletionException(e);
            }
        };
        try (Storage.Lock claim = claim(id)) {
            CompletableFuture.runAsync(wrapping, writerOf(id).thread).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    private Writer writerOf(String id) {
        return writers.computeIfAbsent(id, unused -> new Writer());
    }

    private final class Writer {
        /** Starts its thread with the first change. */
        volatile ExecutorService thread = Executors.newSingleThreadExecutor();

        private Storage.Lock fileLock = () -> {};
        private int claims;

        synchronized Storage.Lock claim(String id) {
            try {
                if (claims == 0) {
                    fileLock = storage.tryLock(id).orElseThrow(() -> new SessionBusyException(id));
                }
            } catch (IOException e) {
                throw new StorageException("take the lock of " + id, e);
            }
            claims++;
            return this::release;
        }

        private synchronized void release() {
            if (--claims == 0) {
                thread.shutdown();
                thread = Executors.newSingleThreadExecutor();
                fileLock.close();
            }
        }
    }
}
