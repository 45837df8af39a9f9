package freyalab.provider;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.support.Cancellation;
import freyalab.support.Slot;

/** Makes one attempt at one model. Retries and fallbacks are the proxy's job. */
@FunctionalInterface
public interface ModelClient {
    Slot<ModelClient> SLOT = new Slot<>("modelClient");

    /**
     * Sends the request as it is, and blocks until the reply is complete.
     *
     * @throws ModelException if there is no complete reply
     * @throws freyalab.support.CancelledException if cancelled
     */
    Reply stream(Model model, Request request, ReplyListener listener, Cancellation cancellation);
}
