package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.provider.ModelException.Billed;
import freyalab.provider.ReplyListener;
import freyalab.support.Cancellation;
import freyalab.support.Slot;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The chain of models as the rest of the agent sees it: a call either gets an answer or has tried all there is. */
public interface Models {
    Slot<Models> SLOT = new Slot<>("models");

    /**
     * The session that makes a call.
     *
     * @param sessionId tags the events that the call causes
     * @param preferredModel the key of the only model to ask; null to ask the chain
     * @param failedAttempts hears the bill of each attempt that failed, however the call ends
     */
    record Caller(
            String sessionId,
            @Nullable String preferredModel,
            Cancellation cancellation,
            Consumer<Billed> failedAttempts) {
        /** A caller that keeps no totals. */
        public Caller(String sessionId, @Nullable String preferredModel, Cancellation cancellation) {
            this(sessionId, preferredModel, cancellation, billed -> {});
        }
    }

    /** A reply, the model that gave it, and its cost (0 when usage or prices are unknown). */
    record Answer(Reply reply, Model model, double cost) {}

    /** The models that a call might reach now, in the order in which they would be tried. Never empty. */
    List<Model> candidates(@Nullable String preferredModel);

    /**
     * Blocks until one model has answered.
     *
     * @throws freyalab.provider.ModelException if none did; an overflow is passed up at once, for compaction
     * @throws freyalab.support.CancelledException if cancelled
     */
    Answer call(Request request, ReplyListener listener, Caller caller);
}
