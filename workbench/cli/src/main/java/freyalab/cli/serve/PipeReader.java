package freyalab.cli.serve;

import freyalab.stream.SseEvent;
import freyalab.stream.SseWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;

/** Sends one pipe to one reader, until the reader leaves or stops reading, or the stream reaches its time limit. */
record PipeReader(Pipe pipe, Exchange exchange, Limits limits) {
    void follow() throws IOException {
        // A script cannot set the header on a new EventSource, so the page sends ?after= instead.
        String seen = exchange.header("Last-Event-ID")
                .or(() -> exchange.parameter("after"))
                .orElse("");
        // Before the headers are sent, so that a session that cannot be read still gets an error status.
        List<SseEvent> events = next(seen, Duration.ZERO);
        SseWriter writer = exchange.beginEvents();
        long end = System.nanoTime() + limits.stream().toNanos();
        do {
            if (events.isEmpty()) {
                try (var deadline = exchange.deadline()) {
                    writer.heartbeat();
                }
            }
            for (SseEvent event : events) {
                try (var deadline = exchange.deadline()) {
                    writer.send(event);
                }
                seen = event.id();
            }
            events = next(seen, limits.heartbeat());
        } while (end - System.nanoTime() > 0);
    }

    private List<SseEvent> next(String seen, Duration wait) throws InterruptedIOException {
        try {
            return pipe.buffer().after(seen, wait).orElseGet(() -> List.of(pipe.reset()));
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
