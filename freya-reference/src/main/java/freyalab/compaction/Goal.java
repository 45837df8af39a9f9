package freyalab.compaction;

import freyalab.message.Message;
import java.util.List;
import java.util.function.ToIntBiFunction;

/**
 * What one compaction aims for.
 *
 * @param turns the most turns to keep
 * @param messages the most messages to keep
 * @param summaryTokens the longest summary; 0 when there is no room for one
 * @param target the size to get down to, if that can be done
 * @param limit the size that must not be passed
 * @param size the tokens of the whole call, given a summary and the kept messages
 */
public record Goal(
        int turns,
        int messages,
        int summaryTokens,
        int target,
        int limit,
        ToIntBiFunction<String, List<Message>> size) {
    /** Whether these messages are few and small enough, with room left for a summary of full length. */
    public boolean isMetBy(List<Message> kept) {
        return kept.size() <= messages && leavesRoom(kept);
    }

    /** Whether these messages are small enough, however many they are. */
    public boolean leavesRoom(List<Message> kept) {
        return size.applyAsInt("", kept) + summaryTokens <= target;
    }

    /** Whether a call with this summary and these messages stays within the limit. */
    public boolean allows(String summary, List<Message> kept) {
        return size.applyAsInt(summary, kept) <= limit;
    }
}
