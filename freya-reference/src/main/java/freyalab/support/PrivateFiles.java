package freyalab.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Creates files and folders that only their owner can read, and whose names survive a power cut. */
public final class PrivateFiles {
    private static final String OWNER_ONLY = "rw-------";

    private PrivateFiles() {}

    /** Does nothing if the file is there. */
    public static void create(Path file) throws IOException {
        if (Files.exists(file)) {
            return;
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        createFolder(folder);
        try {
            Files.createFile(file, permissions(file, OWNER_ONLY));
        } catch (FileAlreadyExistsException e) {
            // Another writer created it first.
        }
        Disk.syncFolder(folder);
    }

    /**
     * Creates the file with these bytes. Returns false, and writes nothing, if something has this name already.
     *
     * @throws WriteException if it fails; no file is left then
     */
    public static boolean create(Path file, byte[] bytes) {
        try {
            createFolder(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
            Files.createFile(file, permissions(file, OWNER_ONLY));
            try {
                AtomicFile.write(file, bytes);
                return true;
            } catch (WriteException e) {
                Files.delete(file);
                throw e;
            }
        } catch (IOException e) {
            throw new WriteException(file, e);
        }
    }

    /** Like {@link #create(Path)}, but also makes an existing file private: Freya Lab 0.1.0 left some readable by all. */
    public static void createOrRestrict(Path file) throws IOException {
        create(file);
        if (Disk.hasPosixPermissions(file) && Files.isRegularFile(file)) {
            try {
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(OWNER_ONLY));
            } catch (FileSystemException notPermitted) {
                // It is another user's file, or the file system has no permissions.
            }
        }
    }

    /** Adds a line to a private file, which is created if need be. */
    public static void appendLine(Path file, String line) throws IOException {
        createOrRestrict(file);
        // Not a channel, which an interrupt would close in the middle of the line.
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write((line + "\n").getBytes(UTF_8));
        }
    }

    private static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        createFolder(parent);
        Files.createDirectories(folder, permissions(folder, "rwx------"));
        Disk.syncFolder(parent);
    }

    static FileAttribute<?>[] permissions(Path path, String mode) {
        return Disk.hasPosixPermissions(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
