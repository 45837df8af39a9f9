package freyalab.proxy;

import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.ModelHealth.State;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the configured order, except that a model which failed lately goes to the back. No model is ever removed: even
 * a refused key or an empty account may be right again a minute later, and only asking can tell.
 *
 * <p>Only failures are remembered. Moving a model up for a success would keep a fallback first for ever.
 */
public final class HealthAwareChain implements FallbackChain {
    private static final Set<ErrorKind> NO_ACCESS = Set.of(ErrorKind.AUTH, ErrorKind.QUOTA);
    /** These go to the caller at once, because another model's answer would hide them. */
    private static final Set<ErrorKind> REPORTED = Set.of(ErrorKind.OVERFLOW, ErrorKind.BLOCKED, ErrorKind.PROTOCOL);

    private record Outage(State state, ModelException cause, Instant until) {}

    private record Failure(Model model, boolean wasOut, ModelException error) {}

    private final Clock clock;
    // A model's key and settings are part of its equality, so one whose configuration changed starts afresh.
    private final Map<Model, Outage> outages = new ConcurrentHashMap<>();

    public HealthAwareChain(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Reply call(List<Model> models, Attempt attempt, ReplyListener listener) {
        var watch = new TextWatch(listener);
        var failures = new ArrayList<Failure>();
        for (Model model : order(models)) {
            boolean wasOut = health(model).state() == State.OUT;
            try {
                Reply reply = attempt.ask(model, watch);
                outages.remove(model);
                return reply;
            } catch (ModelException error) {
                remember(model, error);
                if (watch.textShown() || REPORTED.contains(error.kind())) {
                    throw error;
                }
                failures.add(new Failure(model, wasOut, error));
            }
        }
        throw noneAnswered(failures);
    }

    @Override
    public List<Model> order(List<Model> models) {
        // Not a sort, because another session may change a model's health between two comparisons.
        Map<State, List<Model>> byState = models.stream()
                .collect(Collectors.groupingBy(model -> health(model).state()));
        return Stream.of(State.HEALTHY, State.COOLING, State.OUT)
                .flatMap(state -> byState.getOrDefault(state, List.of()).stream())
                .toList();
    }

    @Override
    public ModelHealth health(Model model) {
        Outage outage = outages.get(model);
        if (outage != null && clock.instant().isBefore(outage.until())) {
            return new ModelHealth(model.key(), outage.state(), reason(outage.cause()));
        }
        return new ModelHealth(model.key(), State.HEALTHY, "");
    }

    private void remember(Model model, ModelException error) {
        if (NO_ACCESS.contains(error.kind())) {
            outages.put(model, new Outage(State.OUT, error, clock.instant().plus(OUT_FOR)));
        } else if (error.kind().isTemporary()) {
            outages.put(model, new Outage(State.COOLING, error, clock.instant().plus(COOL_DOWN)));
        }
    }

    /**
     * Lists every failure. One of them is the cause, and gives the kind and the status: the first that waiting will not
     * mend, else the first. A model that was out already comes last, because its failure was expected.
     */
    private static ModelException noneAnswered(List<Failure> failures) {
        Comparator<Failure> mostTellingFirst = Comparator.comparing(Failure::wasOut)
                .thenComparing(failure -> failure.error().kind().isTemporary());
        ModelException cause = Collections.min(failures, mostTellingFirst).error();
        if (failures.size() == 1) {
            return cause;
        }
        String attempts = failures.stream()
                .map(failure -> failure.model().key() + " (" + reason(failure.error()) + ")")
                .collect(Collectors.joining("; "));
        var all = new ModelException(
                cause.kind(),
                "no model answered: " + attempts,
                cause.retryAfter().orElse(null));
        all.initCause(cause);
        failures.forEach(failure -> all.addSuppressed(failure.error()));
        return all.withStatus(cause.status());
    }

    private static String reason(ModelException error) {
        return error.kind().id() + ": " + error.getMessage();
    }
}
