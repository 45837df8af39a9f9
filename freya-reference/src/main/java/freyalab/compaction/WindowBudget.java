package freyalab.compaction;

import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.support.LabOnly;
import freyalab.token.RequestSize;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Holds everything that a call sends against the tightest window that the call may reach. */
@LabOnly
public final class WindowBudget implements ContextBudget {
    private final ContextSettings settings;
    private final RequestSize size;

    public WindowBudget(ContextSettings settings, RequestSize size) {
        this.settings = settings;
        this.size = size;
    }

    /** @param candidates the model that is tried first, then its fallbacks */
    @Override
    public ContextGauge measure(Request request, List<Model> candidates) {
        // A failover happens in the middle of a call, when it is too late to compact.
        Model tightest = Collections.min(
                candidates, Comparator.comparingInt(model -> model.window() - reserved(request, model)));
        int window = tightest.window();
        int reserved = reserved(request, tightest);
        return new ContextGauge(
                size.of(request) + reserved,
                reserved,
                window,
                (int) Math.round(window * settings.postCompressThreshold()),
                (int) Math.round(window * settings.preCompressThreshold()));
    }

    // A maxTokens as large as the window would leave no room for any prompt, so the reply gets half at most.
    private static int reserved(Request request, Model model) {
        return Math.min(model.maxTokens(request), model.window() / 2);
    }
}
