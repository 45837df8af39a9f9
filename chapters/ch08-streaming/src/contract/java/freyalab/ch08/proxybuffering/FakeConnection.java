package freyalab.ch08.proxybuffering;

import freyalab.stream.ByteSseParser;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import freyalab.stream.SseResponse;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A response in memory that knows how far its bytes would have come, directly and through nginx. */
final class FakeConnection implements SseResponse {
    private static final int NGINX_BUFFER = 4096;

    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int flushed;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream() {
        @Override
        public void flush() {
            flushed = size();
        }
    };

    @Override
    public OutputStream begin(Map<String, String> sent) {
        headers.putAll(sent);
        return body;
    }

    String header(String name) {
        return headers.getOrDefault(name, "");
    }

    int bytesSent() {
        return flushed;
    }

    List<SseEvent> eventsAtTheEnd() {
        return eventsIn(body.size());
    }

    List<SseEvent> eventsSoFar() {
        return eventsIn(flushed);
    }

    List<SseEvent> eventsSoFarThroughNginx() {
        boolean buffering = !header("X-Accel-Buffering").equalsIgnoreCase("no");
        return eventsIn(buffering ? flushed - flushed % NGINX_BUFFER : flushed);
    }

    private List<SseEvent> eventsIn(int bytes) {
        var events = new ArrayList<SseEvent>();
        new ByteSseParser(SseParser.MAX_EVENT_BYTES).feed(Arrays.copyOf(body.toByteArray(), bytes), events::add);
        return events;
    }
}
