package freyalab.provider;

import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.time.Clock;
import java.time.Duration;

/**
 * Reads a response, and gives up on a server that has stopped.
 *
 * <p>Any byte resets the timeout, because a busy server sends comments to show that it is alive. But a gateway may ping
 * for ever after the model has died, so there is a second, longer limit that only a growing reply resets.
 */
final class TimeoutReader {
    /** How many time-outs a server may fill with pings alone. */
    static final int PING_TIMEOUTS = 5;

    /** The usage figures follow the finish reason in an event of their own. */
    static final Duration WAIT_FOR_USAGE = Duration.ofSeconds(1);

    /** A connection can serve the next call only if its body was read to the end, which follows the last event. */
    private static final Duration WAIT_FOR_END = Duration.ofMillis(20);

    /** Bytes kept arriving, but the reply did not grow. */
    static final class NoProgressException extends HttpTimeoutException {
        /** False if the bytes were parts of an event that took too long. */
        final boolean onlyPings;

        NoProgressException(boolean onlyPings) {
            super("the reply did not grow");
            this.onlyPings = onlyPings;
        }
    }

    private final Clock clock;
    private final Duration timeout;
    private long lastProgress = -1;
    private long lastProgressAt;
    private int reads;
    private int readsInMidLine;

    TimeoutReader(Clock clock, Duration timeout) {
        this.clock = clock;
        this.timeout = timeout;
    }

    byte[] read(Transport.Response response, ReplyBuilder reply) throws IOException {
        long now = clock.millis();
        if (reply.progress() != lastProgress) {
            lastProgress = reply.progress();
            lastProgressAt = now;
            reads = 0;
            readsInMidLine = 0;
        }
        long left = limit(reply).toMillis() - (now - lastProgressAt);
        if (left <= 0) {
            throw noProgress();
        }
        try {
            byte[] bytes = response.read(Duration.ofMillis(Math.min(left, timeout.toMillis())));
            reads++;
            if (bytes.length > 0 && !Character.isWhitespace(bytes[bytes.length - 1])) {
                readsInMidLine++;
            }
            return bytes;
        } catch (HttpTimeoutException e) {
            throw left < timeout.toMillis() ? noProgress() : e;
        }
    }

    /** A ping arrives as a whole line, or as white space. If most reads end in mid-line, the reply is only slow. */
    private NoProgressException noProgress() {
        return new NoProgressException(readsInMidLine * 2 <= reads);
    }

    private Duration limit(ReplyBuilder reply) {
        if (reply.isClosed()) {
            return WAIT_FOR_END;
        }
        return reply.isComplete() ? WAIT_FOR_USAGE : timeout.multipliedBy(PING_TIMEOUTS);
    }
}
