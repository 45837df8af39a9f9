package freyalab.ch08.wire;

import freyalab.ch08.proxybuffering.ProxyBufferingLab;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;

/** When each event of one response reached the reader, in milliseconds since the request. */
public record EventTimes(List<Long> millis) {
    /** Reads from all the servers at once, so that a comparison takes no longer than one run. */
    public static List<EventTimes> from(List<Server> servers) throws IOException {
        // A JVM's first HTTP exchange loads hundreds of classes, which would be timed as if it were the network.
        try (Server warmUp = new SlowModel(1, Duration.ZERO, 1).streaming(ProxyBufferingLab.LAB.reference())) {
            from(warmUp);
        }
        var reads = servers.stream()
                .map(server -> CompletableFuture.supplyAsync(() -> from(server), task -> new Thread(task).start()))
                .toList();
        return reads.stream().map(CompletableFuture::join).toList();
    }

    private static EventTimes from(Server server) {
        var millis = new ArrayList<Long>();
        SseParser parser = new ByteSseParser(SseParser.MAX_EVENT_BYTES);
        long start = System.nanoTime();
        try (InputStream body = open(server)) {
            byte[] buffer = new byte[8192];
            for (int length = body.read(buffer); length >= 0; length = body.read(buffer)) {
                long now = (System.nanoTime() - start) / 1_000_000;
                parser.feed(Arrays.copyOf(buffer, length), event -> millis.add(now));
            }
        } catch (IOException e) {
            throw new FreyaException("the stream broke: " + e.getMessage(), e);
        }
        if (millis.isEmpty()) {
            throw new FreyaException("the response held no event");
        }
        return new EventTimes(millis);
    }

    /** Accepts gzip, as every browser does. */
    private static InputStream open(Server server) throws IOException {
        HttpURLConnection connection = Loopback.connect(server.port());
        connection.setRequestProperty("Accept-Encoding", "gzip");
        InputStream body = connection.getInputStream();
        return "gzip".equals(connection.getContentEncoding()) ? new GZIPInputStream(body) : body;
    }

    public long first() {
        return millis.get(0);
    }

    public long last() {
        return millis.get(millis.size() - 1);
    }

    /** Whether the reader got nothing until the reply was all but over. */
    public boolean stalled() {
        return first() > 0.9 * last();
    }

    /** A timeline: a dot where nothing came, {@code o} for one event, and {@code @} for several at once. */
    public String timeline(long endMillis, int columns) {
        char[] line = ".".repeat(columns).toCharArray();
        for (long at : millis) {
            int column = (int) (at * (columns - 1) / Math.max(1, endMillis));
            line[column] = line[column] == '.' ? 'o' : '@';
        }
        return new String(line);
    }
}
