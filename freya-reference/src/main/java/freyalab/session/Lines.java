package freyalab.session;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a session's file one line at a time, as bytes, so that the file is never in memory whole. */
public final class Lines implements Closeable {
    private final InputStream in;
    private final byte[] buffer = new byte[64 * 1024];
    private int start;
    private int end;
    private long position;
    private boolean hadLineEnd = true;

    public Lines(InputStream in) {
        this.in = in;
    }

    /** The next line, without its line end. Null at the end of the file. */
    public byte @Nullable [] next() throws IOException {
        if (!hadLineEnd || !fill()) {
            return null;
        }
        var line = new ByteArrayOutputStream();
        do {
            int stop = start;
            while (stop < end && buffer[stop] != '\n') {
                stop++;
            }
            line.write(buffer, start, stop - start);
            hadLineEnd = stop < end;
            start = hadLineEnd ? stop + 1 : stop;
        } while (!hadLineEnd && fill());
        position += line.size() + (hadLineEnd ? 1 : 0);
        return line.toByteArray();
    }

    /** False only after a last line that has no line end. */
    public boolean hadLineEnd() {
        return hadLineEnd;
    }

    /** How many bytes the lines so far took, with their line ends. */
    public long position() {
        return position;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        if (start == end) {
            start = 0;
            end = Math.max(0, in.read(buffer));
        }
        return start < end;
    }
}
