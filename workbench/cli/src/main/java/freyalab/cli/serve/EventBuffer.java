package freyalab.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.SseEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/**
 * The latest events of one pipe, numbered, up to a limit in bytes. A reader keeps only the id of the last event that it
 * saw, so a slow reader uses no memory and never blocks the writer.
 */
final class EventBuffer {
    private static final int ENTRY_OVERHEAD_BYTES = 32;

    // Random, so that an id from before a restart is not valid in this buffer.
    private final String prefix = Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
    private final Deque<byte[]> kept = new ArrayDeque<>();
    private final int maxBytes;
    private long bytes;
    private long count;

    EventBuffer(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    synchronized void add(JsonNode event) {
        byte[] json = Events.bytes(event);
        kept.add(json);
        count++;
        bytes += json.length + ENTRY_OVERHEAD_BYTES;
        while (bytes > maxBytes && kept.size() > 1) {
            bytes -= kept.remove().length + ENTRY_OVERHEAD_BYTES;
        }
        notifyAll();
    }

    synchronized String latestId() {
        return prefix + count;
    }

    /** The id from which a reader gets all that is kept. */
    synchronized String earliestId() {
        return prefix + dropped();
    }

    synchronized long dropped() {
        return count - kept.size();
    }

    /** The events after this id; it waits if there are none yet. Empty if some were dropped, or the id is unknown. */
    synchronized Optional<List<SseEvent>> after(String id, Duration wait) throws InterruptedException {
        if (!id.startsWith(prefix) || !id.substring(prefix.length()).matches("\\d{1,18}")) {
            return Optional.empty();
        }
        long seen = Long.parseLong(id.substring(prefix.length()));
        long end = System.nanoTime() + wait.toNanos();
        while (seen == count && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        return seen < dropped() || seen > count ? Optional.empty() : Optional.of(since(seen));
    }

    private List<SseEvent> since(long seen) {
        var events = new ArrayDeque<SseEvent>();
        var newestFirst = kept.descendingIterator();
        for (long number = count; number > seen; number--) {
            events.push(event(newestFirst.next(), prefix + number));
        }
        return List.copyOf(events);
    }

    static SseEvent event(byte[] json, String id) {
        return new SseEvent(SseEvent.DEFAULT_TYPE, new String(json, UTF_8), id, null);
    }
}
