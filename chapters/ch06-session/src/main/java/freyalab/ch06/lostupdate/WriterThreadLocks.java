package freyalab.ch06.lostupdate;

import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import freyalab.session.StorageException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Gives each claimed session one writer thread, which runs its changes one after another. */
public final class WriterThreadLocks implements Locks {
    private record Writer(Storage.Lock fileLock, ExecutorService thread) {}

    private final Storage storage;
    private final Map<String, Writer> writers = new HashMap<>();
    private final Map<String, Integer> claims = new HashMap<>();

    public WriterThreadLocks(Storage storage) {
        this.storage = storage;
    }

    @Override
    public synchronized Storage.Lock claim(String id) {
        Writer writer = writerOf(id);
        claims.merge(id, 1, Integer::sum);
        return () -> release(id, writer);
    }

    @Override
    public void change(String id, Runnable readModifyWrite) {
        try (Storage.Lock claim = claim(id)) {
            CompletableFuture.runAsync(readModifyWrite, writerOf(id).thread()).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    private synchronized Writer writerOf(String id) {
        return writers.computeIfAbsent(id, unused -> {
            try {
                Storage.Lock fileLock = storage.tryLock(id).orElseThrow(() -> new SessionBusyException(id));
                return new Writer(fileLock, Executors.newSingleThreadExecutor());
            } catch (IOException e) {
                throw new StorageException("take the lock of " + id, e);
            }
        });
    }

    private synchronized void release(String id, Writer writer) {
        if (claims.computeIfPresent(id, (unused, count) -> count == 1 ? null : count - 1) == null) {
            writers.remove(id);
            writer.thread().shutdown();
            writer.fileLock().close();
        }
    }
}
