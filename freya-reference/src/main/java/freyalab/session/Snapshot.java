package freyalab.session;

import freyalab.message.Message;
import java.util.Map;

/**
 * The result of a compaction, which replaces the one before it. It points into the transcript and removes nothing.
 *
 * @param dropped how many of the transcript's first messages are no longer sent
 * @param summary what stands in for them; may be empty
 * @param shortened stand-ins for kept messages, by their index in the transcript: a shorter copy of one that is too large
 *     to send, or the prompt of a turn that was cut in the middle, in the first kept place
 */
public record Snapshot(int dropped, String summary, Map<Integer, Message> shortened) {
    public static final Snapshot NONE = new Snapshot(0, "", Map.of());

    public Snapshot {
        shortened = Map.copyOf(shortened);
    }
}
