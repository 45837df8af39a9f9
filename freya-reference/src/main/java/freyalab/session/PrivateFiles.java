package freyalab.session;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Creates files and folders that only their owner can read, and whose names survive a power cut. */
final class PrivateFiles {
    private PrivateFiles() {}

    /** Does nothing if the file is there. The path must be absolute. */
    static void create(Path file) throws IOException {
        if (Files.exists(file)) {
            return;
        }
        Path folder = Objects.requireNonNull(file.getParent());
        createFolder(folder);
        try {
            Files.createFile(file, permissions(file, "rw-------"));
        } catch (FileAlreadyExistsException e) {
            // A rival was quicker, which is as good.
        }
        sync(folder);
    }

    private static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        createFolder(parent);
        Files.createDirectories(folder, permissions(folder, "rwx------"));
        sync(parent);
    }

    /** A file's name is stored in its folder, so syncing the file alone can leave safe bytes that nothing points to. */
    private static void sync(Path folder) throws IOException {
        if (!isPosix(folder)) {
            return; // Windows cannot open a folder.
        }
        // Unlike a FileChannel, this kind is not closed by an interrupt. force() runs on the calling thread.
        try (var channel = AsynchronousFileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
