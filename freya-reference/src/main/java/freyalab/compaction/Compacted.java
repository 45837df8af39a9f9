package freyalab.compaction;

import freyalab.event.Topic;
import freyalab.message.Message;
import freyalab.support.Api;
import java.util.List;
import java.util.Optional;

/**
 * A compaction was stored. It quotes the conversation, tool arguments and thoughts included.
 *
 * @param removed the messages that the model is no longer told; the transcript still has them
 * @param shortened how many of the kept messages this pass cut short
 * @param summary what now stands in for all that was ever removed
 * @param summarised whether a new summary took the removed messages in; if not, the model has forgotten them
 */
@Api
public record Compacted(
        String sessionId,
        Cause cause,
        List<Message> removed,
        int shortened,
        String summary,
        boolean summarised,
        ContextGauge before,
        ContextGauge after) {
    public static final Topic<Compacted> TOPIC = Topic.live("context:compacted", Compacted.class);

    public Compacted {
        removed = List.copyOf(removed);
    }

    /** A line for the user, if messages were removed that no summary took in. */
    public Optional<String> loss() {
        return summarised || removed.isEmpty()
                ? Optional.empty()
                : Optional.of("The model has forgotten " + removed.size() + " earlier messages: no summary has them.");
    }

    /** Why a pass ran. */
    public enum Cause {
        /** A call was over the upper mark, or had too many turns or messages. */
        BLOCKING,
        /** A turn ended over the lower mark. */
        BACKGROUND,
        /** A provider refused a call as too long. */
        OVERFLOW,
        /** Someone asked for it. */
        REQUESTED
    }
}
