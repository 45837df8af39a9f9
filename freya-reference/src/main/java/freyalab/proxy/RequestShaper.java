package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.support.Slot;

/** Fits a request to the model that is about to get it. One instance serves every model and every thread. */
@FunctionalInterface
public interface RequestShaper {
    Slot<RequestShaper> SLOT = new Slot<>("requestShaper");

    /** The request with this model's default parameters, and with no attachment that this model cannot take. */
    Request shape(Model model, Request request);
}
