package freyalab.compaction;

import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.session.Session;
import freyalab.token.RequestSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Measures requests against the windows of a session's models, as configured or as a provider has corrected them. */
final class Windows {

    /** The longest label that the text protocol puts before a message. */
    private static final Message LABEL = new SystemMessage("Final Answer: ");

    private final Models models;
    private final Prompts prompts;
    private final RequestSize size;
    private final WindowBudget exact;
    private final WindowBudget byBytes;
    private final Map<String, Integer> statedWindows = new ConcurrentHashMap<>();

    Windows(ContextSettings settings, Models models, RequestSize size, Prompts prompts) {
        this.models = models;
        this.prompts = prompts;
        this.size = size;
        this.exact = new WindowBudget(settings, size);
        this.byBytes = new WindowBudget(settings, RequestSize.UPPER_BOUND);
    }

    ContextGauge gauge(Session session, Request request) {
        List<Model> candidates = candidates(session);
        return exact.measure(atItsLargest(request, candidates), candidates);
    }

    /** Never reads lower than {@link #gauge}, and loads no tokenizer. */
    ContextGauge upperBound(Session session, Request request) {
        List<Model> candidates = candidates(session);
        return byBytes.measure(atItsLargest(request, candidates), candidates);
    }

    boolean isOver(Session session, Request request, Predicate<ContextGauge> mark) {
        return mark.test(upperBound(session, request)) && mark.test(gauge(session, request));
    }

    /** Believes an overflow error that names the real window. It came from the model that is now first in line. */
    void learn(Session session, ModelException overflow) {
        overflow.window()
                .ifPresent(
                        window -> statedWindows.put(candidates(session).get(0).key(), window));
    }

    /** Lowers {@code maxTokens} if a model is set to a longer reply than its window has room for. */
    Request withRoomForReply(Session session, Request request) {
        List<Model> candidates = candidates(session);
        Request sent = atItsLargest(request, candidates);
        if (candidates.stream().allMatch(model -> size.fits(sent, model.window() - model.maxTokens(request)))) {
            return request;
        }
        int room = Integer.MAX_VALUE;
        for (Model model : candidates) {
            int maxTokens = model.maxTokens(request);
            room = Math.min(room, Math.min(model.window() - size.of(sent), maxTokens > 0 ? maxTokens : room));
        }
        return room <= 0 ? request : request.withParameter(Request.MAX_TOKENS, room);
    }

    /** For measuring only. The text protocol adds its instructions and labels below the proxy, too late to compact. */
    private Request atItsLargest(Request request, List<Model> candidates) {
        if (candidates.stream().noneMatch(Model::callsToolsInText) || !request.involvesTools()) {
            return request;
        }
        var messages = new ArrayList<>(request.messages());
        messages.add(new SystemMessage(prompts.get("text-react")));
        request.messages().stream()
                .filter(message -> message instanceof AssistantMessage || message instanceof ToolMessage)
                .forEach(message -> messages.add(LABEL));
        return new Request(messages, request.tools(), request.parameters());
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
