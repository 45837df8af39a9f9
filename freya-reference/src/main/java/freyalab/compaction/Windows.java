package freyalab.compaction;

import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.message.Request;
import freyalab.proxy.Models;
import freyalab.session.Session;
import freyalab.token.RequestSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Measures requests against the windows of a session's models, as configured or as a provider has corrected them. */
final class Windows {
    // "maximum context length is 8192 tokens", "context size (4096 tokens)", "tokens allowed (1048576)"
    private static final Pattern STATED_WINDOW = Pattern.compile(
            "(?i)(?:context (?:length|size|window)|tokens allowed)(?: is| of)?(?: only)?[ (]+(\\d{3,9})\\b");

    private final Models models;
    private final RequestSize size;
    private final WindowBudget exact;
    private final WindowBudget byBytes;
    private final Map<String, Integer> statedWindows = new ConcurrentHashMap<>();

    Windows(ContextSettings settings, Models models, RequestSize size) {
        this.models = models;
        this.size = size;
        this.exact = new WindowBudget(settings, size);
        this.byBytes = new WindowBudget(settings, RequestSize.UPPER_BOUND);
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

    /** Believes an overflow error that names the real window. It came from the model that is now first in line. */
    void learn(Session session, String overflowMessage) {
        var stated = STATED_WINDOW.matcher(overflowMessage);
        if (stated.find()) {
            statedWindows.put(candidates(session).get(0).key(), Integer.parseInt(stated.group(1)));
        }
    }

    /** Lowers {@code maxTokens} if a model is set to a longer reply than its window has room for. */
    Request withRoomForReply(Session session, Request request) {
        List<Model> candidates = candidates(session);
        if (candidates.stream().allMatch(model -> size.fits(request, model.window() - maxTokens(request, model)))) {
            return request;
        }
        int room = Integer.MAX_VALUE;
        for (Model model : candidates) {
            int maxTokens = maxTokens(request, model);
            room = Math.min(room, Math.min(model.window() - size.of(request), maxTokens > 0 ? maxTokens : room));
        }
        return room <= 0
                ? request
                : new Request(request.messages(), request.tools(), with(request.parameters(), "maxTokens", room));
    }

    private static int maxTokens(Request request, Model model) {
        return request.parameters().get("maxTokens") instanceof Number perCall
                ? perCall.intValue()
                : (int) model.number("maxTokens");
    }

    private List<Model> candidates(Session session) {
        return models.candidates(session.state().model()).stream()
                .map(this::corrected)
                .toList();
    }

    private Model corrected(Model model) {
        int stated = statedWindows.getOrDefault(model.key(), Integer.MAX_VALUE);
        return stated < model.window()
                ? new Model(model.endpoint(), model.id(), with(model.settings(), "contextTokens", stated))
                : model;
    }

    private static Map<String, Object> with(Map<String, Object> settings, String name, int value) {
        var changed = new HashMap<>(settings);
        changed.put(name, value);
        return changed;
    }
}
