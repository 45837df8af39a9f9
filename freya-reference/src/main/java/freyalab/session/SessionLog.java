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
        byte[] file = storage.read(id);
        return file.length - scan(file, reader);
    }

    /** Reads the records and makes the file fit to append to. A writer calls this first. */
    @Override
    public void recover(Predicate<byte[]> reader) throws IOException {
        byte[] file = storage.read(id);
        int whole = scan(file, reader);
        if (whole < file.length) {
            String place = storage.setAside(id, Arrays.copyOfRange(file, whole, file.length));
            try (Storage.Output out = storage.open(id)) {
                out.truncate(whole);
                out.sync();
            }
            notices.accept("session \"" + id + "\" ended in an unfinished write; its " + (file.length - whole)
                    + " bytes were set aside in " + place);
        } else if (whole > 0 && file[whole - 1] != NEWLINE) {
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

    /** Returns where the whole records end. */
    private int scan(byte[] file, Predicate<byte[]> reader) {
        int start = 0;
        for (int line = 1; start < file.length; line++) {
            int end = start;
            while (end < file.length && file[end] != NEWLINE) {
                end++;
            }
            if (!offer(reader, Arrays.copyOfRange(file, start, end), line)) {
                if (end == file.length) {
                    return start;
                }
                throw unreadable(line, "it is damaged; mend or delete that line");
            }
            start = end + 1;
        }
        return file.length;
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
