package freyalab.session;

import freyalab.support.Api;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A disk in memory, on which a write can be made to fail at any byte. Safe for any thread. */
@Api
public final class MemoryStorage implements Storage {
    private static final long NEVER = Long.MAX_VALUE;

    private final Clock clock;
    private final Map<String, MemoryFile> files = new TreeMap<>();
    private final List<byte[]> aside = new ArrayList<>();
    private final Set<String> locked = new HashSet<>();
    private long written;
    private long failAt = NEVER;
    private boolean failureIsFatal;
    private boolean dead;

    public MemoryStorage() {
        this(Clock.systemUTC());
    }

    public MemoryStorage(Clock clock) {
        this.clock = clock;
    }

    /** Takes that many more bytes and then fails one write, like a disk that is full for a moment. */
    public synchronized void failAfter(long bytes) {
        failAt = written + bytes;
        failureIsFatal = false;
    }

    /** Takes that many more bytes and then fails everything, as if the process had died. See {@link #restart}. */
    public synchronized void crashAfter(long bytes) {
        failAt = written + bytes;
        failureIsFatal = true;
    }

    /** Kills the process, and returns the disk as the next one finds it: every written byte, and no lock. */
    public synchronized MemoryStorage restart() {
        var next = new MemoryStorage(clock);
        next.files.putAll(files);
        next.aside.addAll(aside);
        dead = true;
        return next;
    }

    /** Like {@link #restart}, but bytes that were not synced are gone. */
    public synchronized MemoryStorage powerCut() {
        files.values().forEach(MemoryFile::loseUnsynced);
        return restart();
    }

    /** How many bytes have been appended to sessions since this process started. */
    public synchronized long bytesWritten() {
        return written;
    }

    /** Everything that was ever set aside, oldest first. */
    public synchronized List<byte[]> setAsideSoFar() {
        return List.copyOf(aside);
    }

    @Override
    public synchronized List<String> ids() throws IOException {
        checkAlive();
        return List.copyOf(files.keySet());
    }

    @Override
    public synchronized Optional<SessionInfo> describe(String id) {
        return Optional.ofNullable(files.get(id)).map(file -> new SessionInfo(id, file.size(), file.modified));
    }

    @Override
    public String locate(String id) {
        return "memory:" + id;
    }

    @Override
    public synchronized byte[] read(String id) throws IOException {
        checkAlive();
        MemoryFile file = files.get(id);
        return file == null ? new byte[0] : file.toByteArray();
    }

    @Override
    public synchronized Output open(String id) throws IOException {
        checkAlive();
        return new OpenFile(files.computeIfAbsent(id, unused -> new MemoryFile(clock.instant())));
    }

    @Override
    public synchronized String setAside(String id, byte[] bytes) throws IOException {
        checkAlive();
        aside.add(bytes.clone());
        return locate(id) + ".torn";
    }

    @Override
    public synchronized Optional<Lock> tryLock(String id) throws IOException {
        checkAlive();
        return locked.add(id) ? Optional.of(() -> unlock(id)) : Optional.empty();
    }

    private synchronized void unlock(String id) {
        locked.remove(id);
    }

    private synchronized void write(MemoryFile file, byte[] bytes) throws IOException {
        checkAlive();
        int taken = (int) Math.min(bytes.length, failAt - written);
        file.write(bytes, 0, taken);
        file.modified = clock.instant();
        written += taken;
        if (taken < bytes.length) {
            failAt = NEVER;
            dead = failureIsFatal;
            throw new IOException("the write failed after " + taken + " of " + bytes.length + " bytes (simulated)");
        }
    }

    private synchronized void ifAlive(Runnable action) throws IOException {
        checkAlive();
        action.run();
    }

    private void checkAlive() throws IOException {
        if (dead) {
            throw new IOException("the process has crashed (simulated)");
        }
    }

    private final class OpenFile implements Output {
        private final MemoryFile file;

        OpenFile(MemoryFile file) {
            this.file = file;
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public void append(byte[] bytes) throws IOException {
            write(file, bytes);
        }

        @Override
        public void truncate(long size) throws IOException {
            ifAlive(() -> file.truncate(size));
        }

        @Override
        public void sync() throws IOException {
            ifAlive(file::sync);
        }

        @Override
        public void close() {}
    }
}
