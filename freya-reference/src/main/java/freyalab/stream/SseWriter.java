package freyalab.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.LabOnly;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes an event stream that reaches the reader event by event, through a reverse proxy too. For one thread. */
@LabOnly
public final class SseWriter {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Type", "text/event-stream; charset=utf-8",
            "Cache-Control", "no-cache",
            // nginx's own switch: it turns buffering off for this response alone.
            "X-Accel-Buffering", "no");

    private final OutputStream body;

    public SseWriter(SseResponse response) throws IOException {
        body = response.begin(HEADERS);
        body.flush();
    }

    /** Sends one event. The format cannot carry a CR, so any line break in the data arrives as LF. */
    public void send(SseEvent event) throws IOException {
        var frame = new StringBuilder();
        if (!event.type().equals(SseEvent.DEFAULT_TYPE)) {
            frame.append(field("event", event.type()));
        }
        if (!event.id().isEmpty()) {
            frame.append(field("id", event.id()));
        }
        if (event.retry() != null) {
            frame.append(field("retry", Long.toString(event.retry().toMillis())));
        }
        for (String line : event.data().split("\r\n|\r|\n", -1)) {
            frame.append(field("data", line));
        }
        write(frame.append('\n').toString());
    }

    /** Sends a comment. Call it when idle: proxies close a silent connection, and only a write finds a closed tab. */
    public void heartbeat() throws IOException {
        write(": ping\n\n");
    }

    private static String field(String name, String value) {
        if (value.contains("\n") || value.contains("\r")) {
            throw new IllegalArgumentException("the " + name + " field cannot hold a line break");
        }
        return name + ": " + value + "\n";
    }

    private void write(String frame) throws IOException {
        body.write(frame.getBytes(UTF_8));
        body.flush();
    }
}
