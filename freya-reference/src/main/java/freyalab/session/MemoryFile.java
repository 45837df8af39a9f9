package freyalab.session;

import java.io.ByteArrayOutputStream;
import java.time.Instant;

/** The bytes of a file in {@link MemoryStorage}, and how many of them a power cut would leave. */
final class MemoryFile extends ByteArrayOutputStream {
    Instant modified;
    private int synced;

    MemoryFile(Instant created) {
        modified = created;
    }

    void truncate(long size) {
        count = (int) Math.min(count, size);
        synced = Math.min(synced, count);
    }

    void sync() {
        synced = count;
    }

    void loseUnsynced() {
        count = synced;
    }
}
