package freyalab.compaction;

import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.support.Slot;
import freyalab.token.RequestSize;
import java.util.List;
import java.util.function.Function;

/** Says how full the window is. Safe for any thread. */
@FunctionalInterface
public interface ContextBudget {
    /** Makes a budget that measures with this size. The agent has two: a quick upper bound, and an exact count. */
    Slot<Function<RequestSize, ContextBudget>> SLOT = new Slot<>("contextBudget");

    /** @param candidates the model that is tried first, then its fallbacks */
    ContextGauge measure(Request request, List<Model> candidates);
}
