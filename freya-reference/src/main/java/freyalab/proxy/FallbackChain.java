package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.provider.ReplyListener;
import freyalab.support.Slot;
import java.time.Duration;
import java.util.List;

/**
 * Decides which model is asked next, and remembers between calls which ones failed. Implementations take a
 * {@code Clock} and are shared by all sessions, so they must be safe for any thread.
 */
public interface FallbackChain {
    Slot<FallbackChain> SLOT = new Slot<>("fallbackChain");

    /** How long a model stays at the back after a temporary failure. */
    Duration COOL_DOWN = Duration.ofMinutes(5);

    /** How long a model stays at the very back after it refused the key or the credit. */
    Duration OUT_FOR = Duration.ofMinutes(30);

    /** Asks one model, with its retries. It throws a {@code ModelException} or a {@code CancelledException}. */
    @FunctionalInterface
    interface Attempt {
        Reply ask(Model model, ReplyListener listener);
    }

    /**
     * Asks one model after another, and returns the first reply.
     *
     * @param models in order of preference; never empty
     * @throws freyalab.provider.ModelException if no model answered, or it would be wrong to ask another
     */
    Reply call(List<Model> models, Attempt attempt, ReplyListener listener);

    /** The models that {@link #call} would ask now, in its order. */
    List<Model> order(List<Model> models);

    ModelHealth health(Model model);
}
