package freyalab.session;

import freyalab.support.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * An operating-system lock, which ends with its process however that dies.
 *
 * <p>On POSIX systems, closing <em>any</em> descriptor of a file drops all the process's locks on it, silently. So the
 * lock is on an empty file of its own that nobody reads, and this JVM never opens that file twice. The file is never
 * deleted: two processes could then hold locks on two different files of one name.
 */
final class LockFile {
    private static final Map<Path, FileChannel> HELD = new HashMap<>();

    private LockFile() {}

    static Optional<Storage.Lock> tryLock(Path file) throws IOException {
        PrivateFiles.create(file);
        Path real = file.toRealPath();
        return acquire(real) ? Optional.of(() -> release(real)) : Optional.empty();
    }

    private static synchronized boolean acquire(Path file) throws IOException {
        if (HELD.containsKey(file)) {
            return false;
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                return false;
            }
            HELD.put(file, channel);
            return true;
        } finally {
            if (!HELD.containsKey(file)) {
                channel.close();
            }
        }
    }

    private static synchronized void release(Path file) {
        try (FileChannel channel = HELD.remove(file)) {
            // Closing the channel frees the lock.
        } catch (IOException e) {
            throw new StorageException("release " + file, e);
        }
    }
}
