package freyalab.session;

import freyalab.support.Slot;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** One file of bytes for each session id. As on a real disk, a write can stop at any byte. */
public interface Storage {
    Slot<Storage> SLOT = new Slot<>("storage");

    /** The sessions that have a file, in no particular order. Reads none of them. */
    List<String> ids() throws IOException;

    /** Empty if the session has no file. */
    Optional<SessionInfo> describe(String id);

    /** Where a person would look for the session's file. */
    String locate(String id);

    /** The whole file, or no bytes if there is none. Creates nothing. */
    byte[] read(String id) throws IOException;

    /** The same from this byte on, as a stream. A storage that can have large files should override it. */
    default InputStream read(String id, long from) throws IOException {
        byte[] file = read(id);
        return new ByteArrayInputStream(file, (int) Math.min(from, file.length), file.length);
    }

    /** Opens the file for writing, and creates it if need be. */
    Output open(String id) throws IOException;

    /**
     * Keeps bytes durably beside the session's file, after any that were set aside before.
     *
     * @return where a person would look for them
     */
    String setAside(String id, byte[] bytes) throws IOException;

    /** Takes the lock that keeps other processes out, without waiting. Empty if anyone holds it, even the caller. */
    Optional<Lock> tryLock(String id) throws IOException;

    /** An open file. */
    interface Output extends Closeable {
        long size() throws IOException;

        /** Adds to the end. If it throws, any number of the bytes may have been written. */
        void append(byte[] bytes) throws IOException;

        void truncate(long size) throws IOException;

        /** Returns once what was written would survive a power cut. */
        void sync() throws IOException;
    }

    /** Held until it is closed, which must happen once, or until its process ends. */
    interface Lock extends AutoCloseable {
        @Override
        void close();
    }
}
