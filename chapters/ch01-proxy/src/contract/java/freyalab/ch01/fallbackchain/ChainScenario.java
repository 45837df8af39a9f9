package freyalab.ch01.fallbackchain;

import static org.assertj.core.api.Assertions.fail;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.lab.Version;
import freyalab.kit.time.VirtualClock;
import freyalab.provider.ErrorKind;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.ModelHealth;
import freyalab.proxy.ModelHealth.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One chain in front of scripted models. It keeps a list of the events so far, for the message of a failure. */
final class ChainScenario {
    final FallbackChain chain;

    private final VirtualClock clock = new VirtualClock();
    private final DueHealth due = new DueHealth(clock);
    private final Map<String, Behaviour> behaviours = new HashMap<>();
    private final List<Supplier<String>> events = new ArrayList<>();
    private List<Model> models = List.of();
    private Duration attemptTime = Duration.ZERO;

    ChainScenario(Version<FallbackChain> version, List<Model> models) {
        chain = version.create(clock);
        uses(models);
    }

    static Model model(String provider, String id) {
        var endpoint = new Endpoint(provider, Endpoint.Protocol.OPENAI, "http://scenario.invalid", "key", "KEY");
        return new Model(endpoint, id, Map.of());
    }

    ChainScenario uses(List<Model> models) {
        if (!Call.keys(models).equals(Call.keys(this.models))) {
            events.add(() -> "chain " + Call.keys(models));
        }
        this.models = models;
        return this;
    }

    ChainScenario makes(Model model, Behaviour behaviour) {
        behaviours.put(model.key(), behaviour);
        return this;
    }

    ChainScenario breaks(Model model, ErrorKind kind) {
        return makes(model, Behaviour.fails(kind));
    }

    ChainScenario recovers(Model model) {
        return makes(model, Behaviour.ANSWERS);
    }

    ChainScenario after(int seconds) {
        clock.advance(Duration.ofSeconds(seconds));
        note(seconds + " s pass");
        return due.aStateEndsNow() ? after(1) : this;
    }

    ChainScenario attemptsTake(int seconds) {
        if (seconds != attemptTime.toSeconds()) {
            note("each attempt now takes " + seconds + " s");
        }
        attemptTime = Duration.ofSeconds(seconds);
        return this;
    }

    ChainScenario note(String event) {
        events.add(() -> event);
        return this;
    }

    /** A call that has not run yet, to the models as they are now. */
    Call newCall(List<Model> models) {
        Map<String, Behaviour> now = Map.copyOf(behaviours);
        return new Call(models, model -> now.getOrDefault(model.key(), Behaviour.ANSWERS));
    }

    /** Makes one call, which must ask exactly these models. */
    ChainScenario asks(Model... expected) {
        return ended(call(), List.of(expected));
    }

    /** Makes one call, which must follow the table of states. */
    Call asksAsDue() {
        List<Model> order = due.order(models);
        List<State> states = states();
        Call call = call();
        if (!states.equals(states())) {
            // A state ended during the call. The chain may then sort the rest again, but must ask each model once.
            order = Stream.of(order.subList(0, 1), call.askedModels(), order)
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
        }
        ended(call, call.dueAttempts(order));
        return call;
    }

    private Call call() {
        return newCall(models).run(chain, model -> clock.advance(attemptTime));
    }

    private List<State> states() {
        return models.stream().map(due::of).toList();
    }

    /** A bad request changes no state, so it shows the model's place as the two times run out. */
    void showsTheStateOf(Model model, Model spare) {
        uses(List.of(model, spare)).breaks(model, ErrorKind.BAD_REQUEST);
        List.of(1, 150, 200, 1350, 200).forEach(seconds -> after(seconds).asksAsDue());
    }

    /** Makes one call in which all models fail, and checks what the agent reads from its error. */
    void failsTellingly() {
        List<Model> out =
                models.stream().filter(model -> due.of(model) == State.OUT).toList();
        asksAsDue().wrongCause(out).ifPresent(this::refuse);
    }

    ChainScenario ended(Call call, List<Model> expected) {
        List<Model> asked = call.askedModels();
        events.add(call::toString);
        if (!asked.equals(expected)) {
            String twice = call.textCameTwice() ? ", and the user read \"" + call.shown() + "\"" : "";
            refuse("it asked " + Call.keys(asked) + ", not " + Call.keys(expected) + twice);
        }
        call.wrongOutcome().ifPresent(this::refuse);
        due.learnFrom(call, attemptTime);
        return due.aStateEndsNow() ? after(1) : this;
    }

    void tellsItsHealth() {
        for (Model model : models) {
            ModelHealth got = chain.health(model);
            State state = due.of(model);
            if (got.state() != state || !got.model().equals(model.key())) {
                refuse("the health of " + model.key() + " was " + got + ", not " + state);
            }
            if (got.reason().isEmpty() != (state == State.HEALTHY)) {
                refuse(got + " must give a reason if, and only if, the model is not healthy");
            }
        }
        List<Model> order = chain.order(models);
        if (!order.equals(due.order(models))) {
            refuse("order was " + Call.keys(order) + ", not " + Call.keys(due.order(models)));
        }
    }

    void refuse(String why) {
        fail("%s: %s", String.join("; ", events.stream().map(Supplier::get).toList()), why);
    }
}
