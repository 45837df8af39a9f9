package freyalab.compaction;

import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.session.Session;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Measures requests against the windows of a session's models, as configured or as a provider has corrected them. */
final class ContextWindows {

    private final Models models;
    private final ContextBudget exact;
    private final ContextBudget byBytes;
    private final Map<String, Integer> statedWindows = new ConcurrentHashMap<>();

    ContextWindows(Models models, TokenCounter tokens, Function<RequestSize, ContextBudget> budgets) {
        this.models = models;
        this.exact = budgets.apply(new RequestSize(new CachingCounter(tokens)));
        this.byBytes = budgets.apply(RequestSize.UPPER_BOUND);
    }

    ContextGauge gauge(Session session, Request request) {
        return exact.measure(request, candidates(session));
    }

    /** Never reads lower than {@link #gauge}, and loads no tokenizer. */
    ContextGauge upperBound(Session session, Request request) {
        return byBytes.measure(request, candidates(session));
    }

    boolean isOver(Session session, Request request, Predicate<ContextGauge> mark) {
        return mark.test(upperBound(session, request)) && mark.test(gauge(session, request));
    }

    /** Remembers the window that an overflow error names. It came from the model that is now first in line. */
    void learn(Session session, ModelException overflow) {
        overflow.window()
                .ifPresent(
                        window -> statedWindows.put(candidates(session).get(0).key(), window));
    }

    /** Lowers {@code maxTokens} if a model is set to a longer reply than its window has room for. */
    Request withRoomForReply(Session session, Request request) {
        List<Model> candidates = candidates(session);
        if (repliesFit(request, byBytes.measure(request, candidates), candidates)) {
            return request;
        }
        ContextGauge gauge = exact.measure(request, candidates);
        if (repliesFit(request, gauge, candidates)) {
            return request;
        }
        int room = Integer.MAX_VALUE;
        for (Model model : candidates) {
            int maxTokens = model.maxTokens(request);
            room = Math.min(room, Math.min(roomForReply(gauge, model), maxTokens > 0 ? maxTokens : room));
        }
        return room <= 0 ? request : request.withParameter(Request.MAX_TOKENS, room);
    }

    private static boolean repliesFit(Request request, ContextGauge gauge, List<Model> candidates) {
        return candidates.stream().allMatch(model -> model.maxTokens(request) <= roomForReply(gauge, model));
    }

    private static int roomForReply(ContextGauge gauge, Model model) {
        return model.window() - (gauge.used() - gauge.reserved());
    }

    private List<Model> candidates(Session session) {
        return models.candidates(session.state().model()).stream()
                .map(this::corrected)
                .toList();
    }

    private Model corrected(Model model) {
        int stated = statedWindows.getOrDefault(model.key(), Integer.MAX_VALUE);
        return stated < model.window() ? model.withWindow(stated) : model;
    }
}
