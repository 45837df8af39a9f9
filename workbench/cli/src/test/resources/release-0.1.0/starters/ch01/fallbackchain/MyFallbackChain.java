package ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.ModelHealth;
import java.time.Clock;
import java.util.List;

/** Goes down the list until a model answers. */
public final class MyFallbackChain implements FallbackChain {
    public MyFallbackChain(Clock clock) {}

    @Override
    public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
        var last = new ModelException(ErrorKind.UNAVAILABLE, "there is no model to ask");
        for (Model model : order(models)) {
            try {
                return attempt.ask(model, listener);
            } catch (ModelException failure) {
                last = failure;
            }
        }
        throw last;
    }

    @Override
    public List<Model> order(List<Model> models) {
        return models;
    }

    @Override
    public ModelHealth health(Model model) {
        return new ModelHealth(model.key(), ModelHealth.State.HEALTHY, "");
    }
}
