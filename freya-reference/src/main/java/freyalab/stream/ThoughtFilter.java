package freyalab.stream;

import freyalab.support.Slot;
import java.util.function.Function;

/**
 * Separates one streamed reply into its answer and the thoughts inside {@code <thought>} or {@code <think>} tags.
 * Implementations take a boolean: whether the reply starts inside a thought, as it does when a chat template has
 * already written the opening tag.
 */
public interface ThoughtFilter {
    /** Makes a filter for each reply, given whether the reply starts inside a thought. */
    Slot<Function<Boolean, ThoughtFilter>> SLOT = new Slot<>("thoughtFilter");

    /** Text whose side is now certain. The tags belong to neither. */
    record Split(String answer, String thought) {}

    /** Returns the text that was not returned before, except an end that may be a tag. */
    Split accept(String chunk);

    /** Ends the reply, and returns whatever was still held back. */
    Split finish();

    /** Whether a thought is open. After {@link #finish}, that means the model never closed it. */
    boolean insideThought();
}
