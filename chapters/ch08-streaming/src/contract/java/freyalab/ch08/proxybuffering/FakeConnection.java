package freyalab.ch08.proxybuffering;

import static org.assertj.core.api.Assertions.fail;

import freyalab.stream.ByteSseParser;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import freyalab.stream.SseResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A response in memory that knows how far its bytes would have come, directly and through nginx. */
final class FakeConnection implements SseResponse {
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private int flushed;
    private boolean begun;
    private boolean closed;
    private boolean buffersWrites;

    @Override
    public OutputStream begin(Map<String, String> sent) {
        if (begun) {
            fail("begin() was called twice, but a response sends its headers once");
        }
        begun = true;
        headers.putAll(sent);
        return new Body();
    }

    /** From now on, each flush throws an {@code IOException}. So does each write, unless it only fills a buffer. */
    void close(boolean buffersWrites) {
        closed = true;
        this.buffersWrites = buffersWrites;
    }

    String header(String name) {
        return headers.getOrDefault(name, "").strip();
    }

    int bytesSent() {
        return flushed;
    }

    List<SseEvent> eventsAtTheEnd() {
        return eventsIn(written.size());
    }

    List<SseEvent> eventsSoFar() {
        return eventsIn(flushed);
    }

    /** In the worst of the lesson's set-ups: with gzip, even a full buffer is not sure to be passed on. */
    List<SseEvent> eventsSoFarThroughNginx() {
        return header("X-Accel-Buffering").equalsIgnoreCase("no") ? eventsSoFar() : List.of();
    }

    private List<SseEvent> eventsIn(int bytes) {
        var events = new ArrayList<SseEvent>();
        new ByteSseParser(SseParser.MAX_EVENT_BYTES).feed(Arrays.copyOf(written.toByteArray(), bytes), events::add);
        return events;
    }

    private final class Body extends OutputStream {
        @Override
        public void write(int next) throws IOException {
            write(new byte[] {(byte) next}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!buffersWrites) {
                requireOpen();
            }
            written.write(bytes, offset, length);
        }

        @Override
        public void flush() throws IOException {
            requireOpen();
            flushed = written.size();
        }

        @Override
        public void close() {
            fail("the body was closed, which ends the response");
        }

        private void requireOpen() throws IOException {
            if (closed) {
                throw new IOException("the connection is closed");
            }
        }
    }
}
