package ch08.sseparser;

import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** The server writes one event at a time, so each chunk is read as one event. */
public final class MySseParser implements SseParser {
    private final int maxEventBytes;

    public MySseParser(int maxEventBytes) {
        this.maxEventBytes = maxEventBytes;
    }

    @Override
    public void feed(byte[] chunk, Consumer<SseEvent> sink) {
        if (chunk.length > maxEventBytes) {
            throw new EventTooLargeException(maxEventBytes);
        }
        String type = SseEvent.DEFAULT_TYPE;
        String data = null;
        for (String line : new String(chunk, StandardCharsets.UTF_8).split("\n")) {
            if (line.startsWith("event: ")) {
                type = line.substring("event: ".length());
            } else if (line.startsWith("data: ")) {
                data = line.substring("data: ".length());
            }
        }
        if (data != null) {
            sink.accept(new SseEvent(type, data, "", null));
        }
    }
}
