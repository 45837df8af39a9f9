package freyalab.reload;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a text that a user wrote for a model. Each exception's message is a sentence that is fit to show. */
public final class TextFile {
    private static final int MAX_BYTES = 1 << 20;

    private TextFile() {}

    /** With no byte order mark, and with {@code \n} for CRLF. It is not stripped, so its lines keep their numbers. */
    public static String read(Path file) throws IOException {
        return read(file, file.toString());
    }

    /** @param shownAs what a message calls the file */
    public static String read(Path file, String shownAs) throws IOException {
        // Reading a named pipe would block the turn.
        if (!Files.isRegularFile(file)) {
            throw new IOException(shownAs + (Files.exists(file) ? " is not a file" : whyMissing(file)));
        }
        if (file.toFile().length() > MAX_BYTES) {
            throw new IOException(shownAs + " is larger than 1 MiB, the limit for a prompt");
        }
        try {
            return normalise(Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new IOException(shownAs + " is not UTF-8 text", e);
        } catch (IOException e) {
            throw unreadable(shownAs, e);
        }
    }

    public static String normalise(String text) {
        return text.replace("\uFEFF", "").replace("\r\n", "\n");
    }

    /** What a folder holds, in the order of the names. A folder that does not exist holds nothing. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(folder.toString(), e);
        }
    }

    /** Finds a listed file again by its name. That fails if the name has a character that the system's locale lacks. */
    public static Path resolve(Path folder, String name) throws IOException {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new IOException("a name in " + folder + " is not ASCII; set a UTF-8 locale, such as LANG=C.UTF-8", e);
        }
    }

    private static String whyMissing(Path file) {
        return Files.isSymbolicLink(file) ? " is a link to a file that does not exist" : " does not exist";
    }

    private static IOException unreadable(String shownAs, Exception cause) {
        String reason = cause instanceof AccessDeniedException
                ? "permission denied"
                : cause.getClass().getSimpleName();
        return new IOException("cannot read " + shownAs + ": " + reason, cause);
    }
}
