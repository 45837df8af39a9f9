package freyalab.ch07.windowbudget;

import freyalab.compaction.ContextGauge;
import freyalab.compaction.WindowBudget;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.token.RequestSize;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tempting fixes. Each is a correct budget that is not shown everything. */
final class NearMisses {
    private NearMisses() {}

    /** Behaves like the check in Freya 0.3.0, which counts the system prompt and the history. */
    public static final class MessagesOnly implements Budget {
        private final WindowBudget budget;

        public MessagesOnly(ContextSettings settings, RequestSize size) {
            budget = new WindowBudget(settings, size);
        }

        @Override
        public ContextGauge measure(Request request, List<Model> candidates) {
            return budget.measure(
                    new Request(request.messages(), List.of(), Map.of(Request.MAX_TOKENS, 0)), candidates);
        }
    }

    public static final class FirstModelOnly implements Budget {
        private final WindowBudget budget;

        public FirstModelOnly(ContextSettings settings, RequestSize size) {
            budget = new WindowBudget(settings, size);
        }

        @Override
        public ContextGauge measure(Request request, List<Model> candidates) {
            return budget.measure(request, candidates.subList(0, 1));
        }
    }

    /** Model-written. */
    public static final class SmallestWindow implements Budget {
        private final WindowBudget budget;

        public SmallestWindow(ContextSettings settings, RequestSize size) {
            budget = new WindowBudget(settings, size);
        }

        @Override
        public ContextGauge measure(Request request, List<Model> candidates) {
            Model smallest = Collections.min(candidates, Comparator.comparingInt(Model::window));
            return budget.measure(request, List.of(smallest));
        }
    }

    public static final class LastMessageOnly implements Budget {
        private final WindowBudget budget;

        public LastMessageOnly(ContextSettings settings, RequestSize size) {
            budget = new WindowBudget(settings, size);
        }

        @Override
        public ContextGauge measure(Request request, List<Model> candidates) {
            int count = request.messages().size();
            var newest = request.messages().subList(Math.max(0, count - 1), count);
            return budget.measure(new Request(newest, request.tools(), request.parameters()), candidates);
        }
    }

    /** Model-written in a blind trial. */
    public static final class RemembersModels implements Budget {
        private final Map<List<String>, List<Model>> known = new ConcurrentHashMap<>();
        private final WindowBudget budget;

        public RemembersModels(ContextSettings settings, RequestSize size) {
            budget = new WindowBudget(settings, size);
        }

        @Override
        public ContextGauge measure(Request request, List<Model> candidates) {
            List<String> keys = candidates.stream().map(Model::key).toList();
            return budget.measure(request, known.computeIfAbsent(keys, unused -> candidates));
        }
    }
}
