package freyalab.support;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a file whole, or leaves it as it was. The bytes go to a draft beside the file, which is synced and then
 * renamed. Missing folders are created. A failure is a {@link WriteException}.
 */
public final class AtomicFile {
    private static final int MAX_LINKS = 40;

    private AtomicFile() {}

    /** Creates or replaces the file. A replaced file keeps its permissions, and a link keeps pointing to it. */
    public static void write(Path file, byte[] bytes) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                Files.write(file, bytes); // A rename would destroy a device or a pipe, such as /dev/stdout.
                return;
            }
            if (Files.exists(file) && !Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString()); // A rename would ignore that it is read-only.
            }
            Path target = followLinks(file.toAbsolutePath());
            writeAndMove(target, bytes, ATOMIC_MOVE);
            Disk.syncFolder(folderOf(target));
        } catch (IOException e) {
            throw new WriteException(file, e);
        }
    }

    /** Returns false, and writes nothing, if something has this name already. */
    public static boolean create(Path file, byte[] bytes) {
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            return false;
        }
        try {
            writeAndMove(file.toAbsolutePath(), bytes);
            return true;
        } catch (IOException e) {
            throw new WriteException(file, e);
        }
    }

    private static void writeAndMove(Path target, byte[] bytes, CopyOption... options) throws IOException {
        Path folder = folderOf(target);
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        // Not made from the target's name, which may already be as long as a name can be.
        String name = ".freya-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
        boolean keepsAccess = Files.exists(target) && Disk.hasPosixPermissions(target);
        Path draft = keepsAccess
                ? Files.createFile(folder.resolve(name), PrivateFiles.permissions(folder, "rw-------"))
                : Files.createFile(folder.resolve(name));
        try {
            Files.write(draft, bytes);
            Disk.sync(draft);
            if (keepsAccess) {
                copyAccess(target, draft);
            }
            Files.move(draft, target, options);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        PosixFileAttributeView draft = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        try {
            draft.setPermissions(old.permissions());
            draft.setGroup(old.group());
            draft.setOwner(old.owner());
        } catch (FileSystemException notPermitted) {
            // Only root may give a file to another user, and a FAT drive stores none of the three.
        }
    }

    /** Not {@code toRealPath}, which refuses a link to a file that does not exist yet. */
    private static Path followLinks(Path file) throws IOException {
        Path target = file;
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException("its links form a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static Path folderOf(Path absolute) {
        return Objects.requireNonNull(absolute.getParent());
    }
}
