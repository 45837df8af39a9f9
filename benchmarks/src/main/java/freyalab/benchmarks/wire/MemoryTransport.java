package freyalab.benchmarks.wire;

import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import java.net.URI;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Answers every request from memory, in exactly these chunks. A socket could join or split them. */
public record MemoryTransport(List<byte[]> chunks) implements Transport {
    /** Never reached, since this transport opens no connection. */
    public static final String BASE_URL = "http://memory.invalid/v1";

    @Override
    public Response post(URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation cancel) {
        Iterator<byte[]> unread = chunks.iterator();
        return new Response() {
            @Override
            public int status() {
                return 200;
            }

            @Override
            public Map<String, String> headers() {
                return Map.of("content-type", "text/event-stream");
            }

            @Override
            public byte[] read(Duration timeout) {
                return unread.hasNext() ? unread.next() : new byte[0];
            }

            @Override
            public void close() {}
        };
    }
}
