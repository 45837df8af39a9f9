package freyalab.compaction;

import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.session.Session;
import freyalab.token.CachingCounter;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import freyalab.window.ServerWindows;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Measures requests against the windows of a session's models, as configured or as their servers have them. */
final class ContextWindows {

    private final Models models;
    private final ContextBudget exact;
    private final ContextBudget byBytes;
    private final ServerWindows servers;

    ContextWindows(
            Models models, ServerWindows servers, TokenCounter tokens, Function<RequestSize, ContextBudget> budgets) {
        this.servers = servers;
        this.models = models;
        this.exact = budgets.apply(new RequestSize(new CachingCounter(tokens)));
        this.byBytes = budgets.apply(RequestSize.UPPER_BOUND);
    }

    /** In the server's own tokens, where those are known to be more than ours. */
    ContextGauge gauge(Session session, Request request) {
        List<Model> candidates = candidates(session);
        ContextGauge ours = exact.measure(request, candidates);
        double ratio =
                candidates.stream().mapToDouble(servers::tokenRatio).max().orElse(1);
        int used = (int) Math.ceil((ours.used() - ours.reserved()) * ratio) + ours.reserved();
        return new ContextGauge(used, ours.reserved(), ours.window(), ours.backgroundMark(), ours.blockingMark());
    }

    /** Never reads lower than {@link #gauge}, and loads no tokenizer. */
    ContextGauge upperBound(Session session, Request request) {
        return byBytes.measure(request, candidates(session));
    }

    boolean isOver(Session session, Request request, Predicate<ContextGauge> mark) {
        return mark.test(upperBound(session, request)) && mark.test(gauge(session, request));
    }

    /** The model that is first in line, as configured. */
    Model first(Session session) {
        return models.candidates(session.state().model()).get(0);
    }

    /** The error, with what the user can do about it. */
    ModelException overflow(Session session, String problem) {
        Model tightest = Collections.min(
                models.candidates(session.state().model()),
                Comparator.comparingInt(model -> servers.corrected(model).window()));
        return new ModelException(ErrorKind.OVERFLOW, problem + ". " + servers.cure(tightest));
    }

    /** Lowers {@code maxTokens} if a model is set to a longer reply than its window has room for. */
    Request withRoomForReply(Session session, Request request) {
        List<Model> candidates = candidates(session);
        if (repliesFit(request, byBytes.measure(request, candidates), candidates)) {
            return request;
        }
        ContextGauge gauge = gauge(session, request);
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
                .map(servers::corrected)
                .toList();
    }
}
