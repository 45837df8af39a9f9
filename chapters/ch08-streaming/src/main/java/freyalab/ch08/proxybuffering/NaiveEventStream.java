package freyalab.ch08.proxybuffering;

import freyalab.stream.SseEvent;
import freyalab.stream.SseResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Sets the content type, writes each event and flushes. On a developer's machine it streams perfectly. */
public final class NaiveEventStream implements EventStream {
    private final OutputStream body;

    public NaiveEventStream(SseResponse response) throws IOException {
        body = response.begin(Map.of("Content-Type", "text/event-stream"));
    }

    @Override
    public void send(SseEvent event) throws IOException {
        String frame = "event: " + event.type() + "\ndata: " + event.data() + "\n\n";
        body.write(frame.getBytes(StandardCharsets.UTF_8));
        body.flush();
    }

    @Override
    public void heartbeat() throws IOException {
        body.flush();
    }
}
