package freyalab.session;

import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;

/** Reading or writing a file failed. */
public final class StorageException extends FreyaException {
    /** The action completes "could not", as in {@code save session "trip"}. */
    public StorageException(String action, IOException cause) {
        super("could not " + action + ": " + cause.getMessage() + unsaidReason(cause), cause);
    }

    /** The message of these two is nothing but a path. */
    private static String unsaidReason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return " (permission denied)";
        }
        return cause instanceof FileAlreadyExistsException ? " (not a folder)" : "";
    }
}
