package freyalab.ch08.proxybuffering;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.SseEvent;
import freyalab.stream.SseResponse;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;

/** Writes field by field through a {@code Writer}, with CRLF, and spells its headers in another legal way. */
public final class WriterEventStream implements EventStream {
    private final Writer out;

    public WriterEventStream(SseResponse response) throws IOException {
        var headers = Map.of(
                "content-type", "text/event-stream;charset=\"UTF-8\"",
                "cache-control", "no-store, no-cache, no-transform",
                "x-accel-buffering", "no");
        out = new OutputStreamWriter(response.begin(headers), UTF_8);
    }

    @Override
    public void send(SseEvent event) throws IOException {
        if ((event.type() + event.id()).chars().anyMatch(c -> c == '\r' || c == '\n')) {
            throw new IllegalArgumentException("事件的类型和 id 不能含有换行");
        }
        out.write("data: " + event.data().replaceAll("\r\n|\r|\n", "\r\ndata: ") + "\r\n");
        out.write("event: " + event.type() + "\r\n");
        if (!event.id().isEmpty()) {
            out.write("id: " + event.id() + "\r\n");
        }
        if (event.retry() != null) {
            out.write("retry:" + event.retry().toMillis() + "\r\n");
        }
        out.append("\r\n").flush();
    }

    @Override
    public void heartbeat() throws IOException {
        out.append(":心跳\r\n").flush();
    }
}
