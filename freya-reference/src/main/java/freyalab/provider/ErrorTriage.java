package freyalab.provider;

import freyalab.support.Slot;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides what kind of failure a server has reported, and so whether the call is worth repeating. Implementations take
 * a {@link java.time.Clock}, since a server may give its wait as a date.
 */
@FunctionalInterface
public interface ErrorTriage {
    Slot<ErrorTriage> SLOT = new Slot<>("errorTriage");

    /** The kind of a failure, and the wait that the server asked for, or null if it asked for none. */
    record Verdict(ErrorKind kind, @Nullable Duration retryAfter) {}

    /**
     * Never throws, whatever the server sent.
     *
     * @param status 200 for an error that arrived inside a successful response
     * @param headers with names in lower case
     * @param body JSON in any vendor's shape, HTML, plain text or nothing
     */
    Verdict classify(int status, Map<String, String> headers, String body);
}
