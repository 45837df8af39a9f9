package freyalab.stream;

import java.util.function.Consumer;

/** Turns the bytes of one {@code text/event-stream} into events. Implementations take the size limit in bytes. */
public interface SseParser {
    /** The limit that the agent uses: 16 MiB an event. */
    int MAX_EVENT_BYTES = 16 * 1024 * 1024;

    /**
     * Hands every event that this chunk completes to the sink. The caller may reuse the array afterwards.
     *
     * @throws EventTooLargeException as soon as one event outgrows the limit, finished or not
     */
    void feed(byte[] chunk, Consumer<SseEvent> sink);
}
