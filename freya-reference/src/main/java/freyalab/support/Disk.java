package freyalab.support;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Makes what was written survive a power cut.
 *
 * <p>It uses a channel, because on macOS only a channel asks the drive to empty its own cache. The channel is an
 * asynchronous one, because an interrupt would close a {@code FileChannel}. Both methods still block until done.
 */
public final class Disk {
    private Disk() {}

    public static void sync(Path file) throws IOException {
        try (var channel = AsynchronousFileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Stores the names in a folder, and returns whether the system could. A synced file is lost without its name. */
    static boolean syncFolder(Path folder) {
        try (var channel = AsynchronousFileChannel.open(folder)) {
            channel.force(true);
            return true;
        } catch (IOException refused) {
            // Windows, and some network and shared file systems, always refuse. Their files still work.
            return false;
        }
    }

    static boolean hasPosixPermissions(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
