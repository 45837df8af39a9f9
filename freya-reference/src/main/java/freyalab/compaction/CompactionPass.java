package freyalab.compaction;

import freyalab.message.Message;
import freyalab.support.Slot;
import java.util.List;
import java.util.function.Function;

/** One compaction of one history. */
@FunctionalInterface
public interface CompactionPass {
    /** Makes each pass, given the summariser of its session. */
    Slot<Function<Summariser, CompactionPass>> SLOT = new Slot<>("compactionPass");

    /**
     * @return a summary and messages that the goal allows
     * @throws freyalab.provider.ModelException of kind overflow, if there are none
     */
    Compaction compact(String previousSummary, List<Message> messages, Goal goal);
}
