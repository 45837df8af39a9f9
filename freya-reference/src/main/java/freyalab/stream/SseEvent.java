package freyalab.stream;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One server-sent event.
 *
 * @param type the {@code event} field, or {@code message} when there was none
 * @param id the stream's latest {@code id}, which outlives the event that set it; empty when there is none
 * @param retry the stream's latest advice on how long to wait before reconnecting
 */
public record SseEvent(
        String type, String data, String id, @Nullable Duration retry) {
    public static final String DEFAULT_TYPE = "message";

    public SseEvent(String data) {
        this(DEFAULT_TYPE, data, "", null);
    }
}
