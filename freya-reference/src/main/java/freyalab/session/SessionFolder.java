package freyalab.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the file of each session. The agent names a file as {@link FileNames} says. A person may rename it to anything
 * that ends in {@code .jsonl}, and then its id is the name as they typed it.
 */
record SessionFolder(Path folder) {
    private static final String LOG = ".jsonl";

    List<String> ids() throws IOException {
        try (var files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(LOG))
                    .filter(name -> !name.startsWith("._")) // macOS keeps metadata in these, on some drives.
                    .map(this::idOf)
                    .distinct()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** It tries a few names and does not list the folder, so that opening a session costs the same among thousands. */
    Path fileOf(String id) {
        Path usual = folder.resolve(FileNames.encode(id) + LOG);
        if (Files.exists(usual)) {
            return usual;
        }
        return Stream.of(id + LOG, id + ".JSONL", id + ".Jsonl", id)
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(LOG))
                .filter(name -> usualId(name).isEmpty())
                .flatMap(name -> existing(name).stream())
                .findFirst()
                .orElse(usual);
    }

    /** Named after the session's file and not its id, so that two ids that lead to one file share one lock. */
    Path beside(String id, String suffix) {
        return folder.resolve(stem(fileOf(id).getFileName().toString()) + suffix);
    }

    /** If the name without its ending leads to another file, the whole name is the id. */
    private String idOf(String name) {
        return usualId(name).orElseGet(() -> leadsTo(stem(name), name) ? stem(name) : name);
    }

    private boolean leadsTo(String id, String name) {
        try {
            return !id.isBlank() && Files.isSameFile(fileOf(id), folder.resolve(name));
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    /** Empty for a name such as {@code ../x.jsonl}, which is not that of a file in this folder. */
    private Optional<Path> existing(String name) {
        try {
            return Optional.of(folder.resolve(name))
                    .filter(file -> file.getFileName().toString().equals(name) && Files.isRegularFile(file));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> usualId(String name) {
        return name.endsWith(LOG) ? FileNames.decode(stem(name)) : Optional.empty();
    }

    private static String stem(String name) {
        return name.substring(0, name.length() - LOG.length());
    }
}
