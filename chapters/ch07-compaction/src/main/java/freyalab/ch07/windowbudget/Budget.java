package freyalab.ch07.windowbudget;

import freyalab.compaction.ContextGauge;
import freyalab.config.Model;
import freyalab.message.Request;
import java.util.List;

/** Says how full the window is. Every version is built from the {@code ContextSettings} and a {@code RequestSize}. */
public interface Budget {
    /** @param candidates the model that is tried first, then its fallbacks */
    ContextGauge measure(Request request, List<Model> candidates);
}
