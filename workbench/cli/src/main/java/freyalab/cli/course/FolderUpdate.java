package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Brings a folder to an edition of the course. Every check is made before the first write. Each file is replaced in one
 * step and the manifest last, so an update that was stopped can be run again.
 */
final class FolderUpdate {
    final List<String> added = new ArrayList<>();
    final List<String> changed = new ArrayList<>();
    final List<String> removed = new ArrayList<>();

    /** Edited, and replaced or removed. */
    final List<String> backedUp = new ArrayList<>();

    /** Edited, and left as they are. */
    final List<String> kept = new ArrayList<>();

    private final Path folder;
    private final Optional<Manifest> before;
    private final Map<String, byte[]> files;
    private final Manifest after;

    /** In the order in which they are written. */
    private final Map<String, byte[]> toWrite = new LinkedHashMap<>();

    /** @throws UsageException if something of the user's is in the way */
    FolderUpdate(Path folder, Optional<Manifest> before, Edition edition) throws IOException {
        this.folder = folder;
        this.before = before;
        files = edition.folderFiles();
        after = Manifest.of(edition.source().version(), edition.handout(), files);

        Set<String> paths = new TreeSet<>(files.keySet());
        before.ifPresent(old -> paths.addAll(old.files().keySet()));
        for (String path : paths) {
            planCourseFile(path);
        }
        planToolFile(Manifest.JAR, edition.folderJar());
        planToolFile(Manifest.FILE, after.toJson());
    }

    boolean changesNothing() {
        return toWrite.isEmpty() && removed.isEmpty();
    }

    /** Copies the edited files into a new folder, which it returns. */
    Path backUp() throws IOException {
        Path backup = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> folder.resolve("backup-" + number))
                .filter(name -> !Files.exists(name, NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
        for (String path : backedUp) {
            AtomicFile.create(backup.resolve(path), Files.readAllBytes(folder.resolve(path)));
        }
        return backup;
    }

    void apply() throws IOException {
        for (String path : removed) {
            deleteWithEmptyFolders(folder.resolve(path));
        }
        toWrite.forEach((path, bytes) -> AtomicFile.write(folder.resolve(path), bytes));
        files.forEach((path, bytes) -> {
            if (bytes.length > 1 && bytes[0] == '#' && bytes[1] == '!') {
                folder.resolve(path).toFile().setExecutable(true, false);
            }
        });
    }

    private void planCourseFile(String path) throws IOException {
        byte[] wanted = files.get(path);
        if (!exists(path)) {
            if (wanted != null) {
                added.add(path);
                toWrite.put(path, wanted);
            }
            return;
        }
        if (Files.size(folder.resolve(path)) > Manifest.MAX_FILE_BYTES) {
            throw inTheWay(path);
        }
        byte[] present = Files.readAllBytes(folder.resolve(path));
        String hash = Manifest.hash(present);
        String oldHash = before.map(old -> old.files().get(path)).orElse(null);
        String newHash = after.files().get(path);
        if (!hash.equals(oldHash) && !hash.equals(newHash)) {
            if (oldHash == null) {
                throw inTheWay(path);
            }
            if (oldHash.equals(newHash) && isKnownToHaveThisVersion()) {
                kept.add(path);
                return;
            }
            backedUp.add(path);
        }
        if (wanted == null) {
            removed.add(path);
            return;
        }
        if (!Arrays.equals(present, wanted)) {
            toWrite.put(path, wanted);
        }
        // By the manifests too, so that what a stopped update wrote is counted.
        if (!hash.equals(newHash) || !hash.equals(oldHash)) {
            (oldHash == null ? added : changed).add(path);
        }
    }

    /** Without a stored manifest the version is the jar's, and someone may have copied a newer jar over the old one. */
    private boolean isKnownToHaveThisVersion() {
        return Files.exists(folder.resolve(Manifest.FILE))
                && before.orElseThrow().course().equals(after.course());
    }

    /** Nobody edits these, so in a course folder they need no backup. */
    private void planToolFile(String path, byte[] wanted) throws IOException {
        if (exists(path)) {
            Path file = folder.resolve(path);
            if (Files.size(file) == wanted.length && Arrays.equals(Files.readAllBytes(file), wanted)) {
                return;
            }
            if (before.isEmpty()) {
                throw inTheWay(path);
            }
        }
        toWrite.put(path, wanted);
    }

    /** Also requires a plain file in plain folders, because a write through a link could land anywhere. */
    private boolean exists(String path) throws IOException {
        Path names = Path.of(path);
        for (int count = 1; count <= names.getNameCount(); count++) {
            Path step = folder.resolve(names.subpath(0, count));
            if (!Files.exists(step, NOFOLLOW_LINKS)) {
                return false;
            }
            var found = Files.readAttributes(step, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (found.isSymbolicLink() || found.isOther()) {
                throw new UsageException(
                        tr("%s is a link or a special file, so nothing was written; move it away and try again", step));
            }
            if (found.isDirectory() == (count == names.getNameCount())) {
                throw inTheWay(names.subpath(0, count).toString());
            }
        }
        return true;
    }

    private UsageException inTheWay(String path) {
        return new UsageException(
                before.isEmpty()
                        ? tr("%s is in the way, so nothing was written; name a new folder", folder.resolve(path))
                        : tr(
                                "%s is yours, and the course needs that name, so nothing was written;"
                                        + " move it away and try again",
                                folder.resolve(path)));
    }

    private void deleteWithEmptyFolders(Path file) throws IOException {
        Files.delete(file);
        Path parent = Objects.requireNonNull(file.getParent());
        if (!parent.equals(folder) && Arrays.equals(parent.toFile().list(), new String[0])) {
            deleteWithEmptyFolders(parent);
        }
    }
}
