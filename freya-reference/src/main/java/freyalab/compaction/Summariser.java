package freyalab.compaction;

import freyalab.message.Message;
import java.util.List;

/** Has a model write a summary. Like any model it may fail, say nothing, or say far too much. */
@FunctionalInterface
public interface Summariser {
    /**
     * One summary of both the previous summary and the messages.
     *
     * @throws freyalab.provider.ModelException if no model answered
     * @throws freyalab.support.CancelledException if cancelled
     */
    String summarise(String previous, List<Message> messages, int maxTokens);
}
