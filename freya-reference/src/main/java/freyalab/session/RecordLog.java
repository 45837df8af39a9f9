package freyalab.session;

import freyalab.support.Slot;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Predicate;

/** One session's records in a file, one to a line. For one thread at a time. */
public interface RecordLog {
    /** Makes the log of the session with this id. */
    Slot<Function<String, RecordLog>> SLOT = new Slot<>("recordLog");

    /**
     * Gives each line to the reader, which answers whether it was a whole record. Called once, before any append.
     *
     * @throws freyalab.support.FreyaException if the file has damage that a crash cannot explain
     */
    void recover(Predicate<byte[]> reader) throws IOException;

    /**
     * Adds a record, which has no line end in it. Returning is the acknowledgement that it is safe. If it throws, the
     * record is taken back, and more can be added.
     */
    void append(byte[] record) throws IOException;
}
