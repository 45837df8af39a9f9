package freyalab.ch07.summaryloop;

import freyalab.compaction.Compaction;
import freyalab.compaction.Goal;
import freyalab.message.Message;
import java.util.List;

/** One compaction. Every version is built from a {@code HistoryCut}, a {@code Summariser} and a {@code TokenCounter}. */
public interface Pass {
    /**
     * @return a summary and messages that the goal allows
     * @throws freyalab.provider.ModelException of kind overflow, if there are none
     */
    Compaction compact(String previousSummary, List<Message> messages, Goal goal);
}
