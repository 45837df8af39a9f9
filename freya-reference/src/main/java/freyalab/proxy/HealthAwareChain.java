package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.ModelHealth.State;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the configured order, except that a model which failed lately goes to the back and one that cannot recover by
 * itself is left out. Only failures are remembered: moving a model up for a success would keep a fallback first for ever.
 */
public final class HealthAwareChain implements FallbackChain {
    private static final Set<ErrorKind> FATAL = Set.of(ErrorKind.AUTH, ErrorKind.QUOTA);
    /** These go to the caller at once, because another model's answer would hide them. */
    private static final Set<ErrorKind> REPORTED = Set.of(ErrorKind.OVERFLOW, ErrorKind.BLOCKED, ErrorKind.PROTOCOL);

    private record Outage(ModelException cause, Instant since) {}

    private final Clock clock;
    // A model's key and settings are part of its equality, so one whose configuration changed starts afresh.
    private final Map<Model, ModelException> out = new ConcurrentHashMap<>();
    private final Map<Model, Outage> outages = new ConcurrentHashMap<>();

    public HealthAwareChain(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
        var watch = new TextWatch(listener);
        var failures = new LinkedHashMap<Model, ModelException>();
        for (Model model : order(models)) {
            try {
                Reply reply = attempt.ask(model, watch);
                outages.remove(model);
                return reply;
            } catch (ModelException failure) {
                remember(model, failure);
                if (watch.textShown() || REPORTED.contains(failure.kind())) {
                    throw failure;
                }
                failures.put(model, failure);
            }
        }
        throw noneAnswered(models, failures);
    }

    @Override
    public List<Model> order(List<Model> models) {
        Map<State, List<Model>> byState = models.stream()
                .collect(Collectors.groupingBy(model -> health(model).state()));
        return Stream.of(State.HEALTHY, State.COOLING)
                .flatMap(state -> byState.getOrDefault(state, List.of()).stream())
                .toList();
    }

    @Override
    public ModelHealth health(Model model) {
        ModelException fatal = out.get(model);
        if (fatal != null) {
            return new ModelHealth(model.key(), State.OUT, reason(fatal));
        }
        Outage outage = outages.get(model);
        if (outage != null && clock.instant().isBefore(outage.since().plus(COOL_DOWN))) {
            return new ModelHealth(model.key(), State.COOLING, reason(outage.cause()));
        }
        return new ModelHealth(model.key(), State.HEALTHY, "");
    }

    private void remember(Model model, ModelException failure) {
        if (FATAL.contains(failure.kind())) {
            out.put(model, failure);
        } else if (failure.kind().isTemporary()) {
            outages.put(model, new Outage(failure, clock.instant()));
        }
    }

    /** Lists every model. The kind is that of this call's first failure that is not temporary, else its first. */
    private ModelException noneAnswered(List<Model> models, Map<Model, ModelException> fresh) {
        var all = new LinkedHashMap<>(fresh);
        models.forEach(model -> all.computeIfAbsent(model, out::get));
        ModelException reported = Collections.min(
                fresh.isEmpty() ? all.values() : fresh.values(),
                Comparator.comparing(failure -> failure.kind().isTemporary()));
        if (all.size() == 1) {
            return reported;
        }
        String attempts = all.entrySet().stream()
                .map(entry -> entry.getKey().key() + " (" + reason(entry.getValue()) + ")")
                .collect(Collectors.joining("; "));
        return new ModelException(reported.kind(), "no model answered: " + attempts);
    }

    private static String reason(ModelException failure) {
        return failure.kind().id() + ": " + failure.getMessage();
    }
}
