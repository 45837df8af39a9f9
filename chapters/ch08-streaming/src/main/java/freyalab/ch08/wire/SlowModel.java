package freyalab.ch08.wire;

import freyalab.ch08.proxybuffering.EventStream;
import freyalab.kit.lab.Version;
import freyalab.stream.SseEvent;
import freyalab.stream.SseResponse;
import freyalab.support.Cancellation;
import freyalab.support.Sleeper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;

/** A scripted model that writes filler tokens at a steady pace. */
public record SlowModel(int tokens, Duration gap, int bytesPerToken) {
    /** Sends each token as it is written. */
    public Server streaming(Version<EventStream> version) throws IOException {
        return Loopback.serve(exchange -> {
            try (exchange) {
                write(version, headers -> {
                    headers.forEach(exchange.getResponseHeaders()::set);
                    exchange.sendResponseHeaders(200, 0);
                    return exchange.getResponseBody();
                });
            }
        });
    }

    /** Writes at the same pace, but answers only when it has the whole reply. */
    public Server blocking(Version<EventStream> version) throws IOException {
        return Loopback.serve(exchange -> {
            try (exchange) {
                var reply = new ByteArrayOutputStream();
                write(version, headers -> reply);
                exchange.sendResponseHeaders(200, reply.size());
                reply.writeTo(exchange.getResponseBody());
            }
        });
    }

    private void write(Version<EventStream> version, SseResponse response) throws IOException {
        EventStream stream = version.create(response);
        for (int token = 0; token < tokens; token++) {
            Sleeper.system().sleep(gap, new Cancellation());
            stream.send(new SseEvent("x".repeat(bytesPerToken)));
        }
    }
}
