package freyalab.ch06.tornwrite;

import java.io.IOException;
import java.util.function.Predicate;

/**
 * One session's records in a file, one to a line. Implementations take the {@link freyalab.session.Storage}, the
 * session's id, and a {@code Consumer<String>} to tell of repairs.
 */
public interface Log {
    /**
     * Gives each line to the reader, which answers whether it was a whole record. Called once, before any append.
     *
     * @throws freyalab.support.FreyaException if the file has damage that a crash cannot explain
     */
    void recover(Predicate<byte[]> reader) throws IOException;

    /** Adds a record, which has no line end in it. Returning is the acknowledgement that it is safe. */
    void append(byte[] record) throws IOException;
}
