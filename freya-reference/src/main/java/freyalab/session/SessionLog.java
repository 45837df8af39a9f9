package freyalab.session;

import freyalab.support.FreyaException;
import freyalab.support.LabOnly;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A file of records, one to a line, that only grows. For one thread at a time.
 *
 * <p>Stored bytes are never written again, so a crash can harm only the record that was being added, and nobody has
 * been told that this one is safe. A crash cannot cause a bad line anywhere else, so that is reported and not repaired.
 *
 * <p>A <em>reader</em> is given each line in turn, and answers whether it was a whole record.
 */
@LabOnly
public final class SessionLog implements RecordLog {
    private static final byte NEWLINE = '\n';
    private static final long NOTHING_TO_UNDO = Long.MAX_VALUE;

    private final Storage storage;
    private final String id;
    private final Consumer<String> notices;
    private long undoFrom = NOTHING_TO_UNDO;

    public SessionLog(Storage storage, String id, Consumer<String> notices) {
        this.storage = storage;
        this.id = id;
        this.notices = notices;
    }

    /** Reads the records and changes nothing. Returns the size of an unfinished last line, or 0. */
    public int read(Predicate<byte[]> reader) throws IOException {
        return scan(reader).unfinished().length;
    }

    /** Reads the records and makes the file fit to append to. A writer calls this first. */
    @Override
    public void recover(Predicate<byte[]> reader) throws IOException {
        Ending ending = scan(reader);
        if (ending.unfinished().length > 0) {
            String place = storage.setAside(id, ending.unfinished());
            try (Storage.Output out = storage.open(id)) {
                out.truncate(ending.wholeBytes());
                out.sync();
            }
            notices.accept("session \"" + id + "\" ended in an unfinished write; its " + ending.unfinished().length
                    + " bytes were set aside in " + place);
        } else if (ending.lacksLineEnd()) {
            append(new byte[0]); // The last record lacks only its line end.
        }
    }

    /** Adds a record, which has no line end in it. It is durable if this returns, and taken back if this throws. */
    @Override
    public void append(byte[] record) throws IOException {
        byte[] line = Arrays.copyOf(record, record.length + 1);
        line[record.length] = NEWLINE;
        try (Storage.Output out = storage.open(id)) {
            undoFailedWrite(out); // In case the disk also refused the undo at the time.
            undoFrom = out.size();
            try {
                out.append(line);
                out.sync();
            } catch (IOException e) {
                undoFailedWrite(out);
                throw e;
            }
        }
        undoFrom = NOTHING_TO_UNDO;
    }

    private void undoFailedWrite(Storage.Output out) throws IOException {
        if (undoFrom != NOTHING_TO_UNDO) {
            out.truncate(undoFrom);
            out.sync();
            undoFrom = NOTHING_TO_UNDO;
        }
    }

    /** Where the whole records end, and what follows them. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Ending(long wholeBytes, byte[] unfinished, boolean lacksLineEnd) {}

    private Ending scan(Predicate<byte[]> reader) throws IOException {
        try (var lines = new Lines(storage.read(id, 0))) {
            int number = 1;
            for (byte[] line = lines.next(); line != null; line = lines.next(), number++) {
                if (!offer(reader, line, number)) {
                    if (lines.hadLineEnd()) {
                        throw unreadable(number, "it is damaged; mend or delete that line");
                    }
                    return new Ending(lines.position() - line.length, line, true);
                }
            }
            return new Ending(lines.position(), new byte[0], !lines.hadLineEnd());
        }
    }

    private boolean offer(Predicate<byte[]> reader, byte[] record, int line) {
        try {
            return reader.test(record);
        } catch (FreyaException e) {
            throw unreadable(line, String.valueOf(e.getMessage()));
        }
    }

    private FreyaException unreadable(int line, String why) {
        return new FreyaException("cannot read line " + line + " of " + storage.locate(id) + ": " + why);
    }
}
