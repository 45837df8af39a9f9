package freyalab.ch07.windowbudget;

import freyalab.compaction.ContextGauge;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.token.RequestSize;
import java.util.List;

/** Makes a gauge for each model, and returns the one with the fewest free tokens. */
public final class GaugePerModel implements Budget {
    private final ContextSettings settings;
    private final RequestSize size;

    public GaugePerModel(ContextSettings settings, RequestSize size) {
        this.settings = settings;
        this.size = size;
    }

    @Override
    public ContextGauge measure(Request request, List<Model> candidates) {
        int prompt = size.of(request);
        return candidates.stream()
                .map(model -> gauge(prompt, Math.min(model.maxTokens(request), model.window() / 2), model.window()))
                .reduce((a, b) -> a.window() - a.used() < b.window() - b.used() ? a : b)
                .orElseThrow();
    }

    private ContextGauge gauge(int prompt, int reply, int window) {
        int backgroundMark = (int) (window * settings.postCompressThreshold());
        int blockingMark = (int) (window * settings.preCompressThreshold());
        return new ContextGauge(prompt + reply, reply, window, backgroundMark, blockingMark);
    }
}
