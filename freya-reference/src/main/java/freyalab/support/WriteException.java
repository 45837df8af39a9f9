package freyalab.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** A file could not be written. The message names the file and the cause. */
public final class WriteException extends FreyaException {
    private final String reason;

    WriteException(Path file, IOException cause) {
        super("could not write " + file + ": " + reasonOf(cause), cause);
        this.reason = reasonOf(cause);
    }

    /** The cause without any path, such as "No space left on device". */
    public String reason() {
        return reason;
    }

    private static String reasonOf(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof NoSuchFileException) {
            return "its folder does not exist";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "another file is in the way";
        }
        String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, cause.getClass().getSimpleName());
    }
}
