package freyalab.stream;

import freyalab.support.Slot;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Turns the bytes of one {@code text/event-stream} into events. Implementations take the size limit in bytes. */
public interface SseParser {
    /** Makes a parser for each reply. */
    Slot<Supplier<SseParser>> SLOT = new Slot<>("sseParser");

    /** The limit that the agent uses: 16 MiB an event. */
    int MAX_EVENT_BYTES = 16 * 1024 * 1024;

    /**
     * Hands every event that this chunk completes to the sink. The caller may reuse the array afterwards.
     *
     * @throws EventTooLargeException as soon as one event outgrows the limit, finished or not
     */
    void feed(byte[] chunk, Consumer<SseEvent> sink);
}
