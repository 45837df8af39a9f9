package freyalab.compaction;

import freyalab.message.Message;
import freyalab.support.Slot;
import java.util.List;
import java.util.function.Predicate;

/** Chooses the messages that a model is still told word for word. Safe for any thread. */
public interface HistoryCut {
    Slot<HistoryCut> SLOT = new Slot<>("historyCut");

    /**
     * Some of the messages, unchanged and in order, that make a valid conversation: the leading system messages, then
     * as many of the latest turns as fit. A turn is a user message and all that follows it until the next one.
     *
     * <p>If the last turn does not fit whole, its user message stays with its latest steps. A step is an assistant
     * message and the results of its calls. The last step stays even if it does not fit.
     *
     * @param turns the most turns to keep; at least 1
     * @param fits whether a choice is small enough
     */
    List<Message> keep(List<Message> messages, int turns, Predicate<List<Message>> fits);
}
