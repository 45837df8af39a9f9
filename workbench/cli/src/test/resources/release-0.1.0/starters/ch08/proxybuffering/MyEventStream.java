package ch08.proxybuffering;

import freyalab.ch08.proxybuffering.EventStream;
import freyalab.stream.SseEvent;
import freyalab.stream.SseResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Sets the content type, writes each event and flushes. On a developer's machine it streams perfectly. */
public final class MyEventStream implements EventStream {
    private final OutputStream body;

    public MyEventStream(SseResponse response) throws IOException {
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
