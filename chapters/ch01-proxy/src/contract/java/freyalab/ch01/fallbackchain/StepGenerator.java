package freyalab.ch01.fallbackchain;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.contract.Choices;
import freyalab.provider.ErrorKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds a run of calls. Time passes in and between them, configurations change, and so does the list of models. */
final class StepGenerator {
    /** Failures that change a model's health come up more often than those that end a call. */
    private static final List<ErrorKind> KINDS = List.of(
            ErrorKind.TIMEOUT,
            ErrorKind.AUTH,
            ErrorKind.QUOTA,
            ErrorKind.RATE_LIMIT,
            ErrorKind.UNAVAILABLE,
            ErrorKind.TRUNCATED,
            ErrorKind.BAD_REQUEST);

    private static final List<Integer> SECONDS = List.of(0, 0, 0, 1, 100, 200, 299, 301, 900, 1499, 1799, 1801);

    /** @param change what happened to a configuration before the call, in words; empty if nothing did */
    record Step(int seconds, int attemptSeconds, String change, List<Model> models, List<Behaviour> behaviours) {
        void prepare(ChainScenario scenario) {
            if (seconds > 0) {
                scenario.after(seconds);
            }
            if (!change.isEmpty()) {
                scenario.note(change);
            }
            scenario.uses(models).attemptsTake(attemptSeconds);
            for (int i = 0; i < models.size(); i++) {
                scenario.makes(models.get(i), behaviours.get(i));
            }
        }

        @Override
        public String toString() {
            return "after " + seconds + " s " + Call.keys(models) + " do " + behaviours;
        }
    }

    private final Choices choices;
    private final List<Model> models;
    private int changes;

    StepGenerator(Choices choices, List<Model> all) {
        this.choices = choices;
        models = new ArrayList<>(all.subList(0, choices.between(2, all.size())));
    }

    List<Step> steps() {
        return choices.list(1, 14, this::step);
    }

    private Step step() {
        String change = choices.oneIn(6) ? reconfigure(choices.between(0, models.size() - 1)) : "";
        List<Model> used = choices.oneIn(4)
                ? List.copyOf(choices.shuffled(models).subList(0, choices.between(1, models.size())))
                : List.copyOf(models);
        // A call in which every model refuses the request shows the whole order.
        boolean allRefuse = choices.oneIn(4);
        List<Behaviour> behaviours = used.stream()
                .map(model -> allRefuse ? Behaviour.fails(ErrorKind.BAD_REQUEST) : behaviour())
                .toList();
        int attemptSeconds = choices.oneIn(4) ? choices.oneOf(List.of(8, 120, 310, 1700)) : 0;
        return new Step(choices.oneOf(SECONDS), attemptSeconds, change, used, behaviours);
    }

    private String reconfigure(int index) {
        Model old = models.get(index);
        Endpoint at = old.endpoint();
        String what = choices.oneOf(List.of("key", "address", "setting"));
        changes++;
        var endpoint = new Endpoint(
                at.id(),
                at.protocol(),
                what.equals("address") ? "http://scenario.invalid/v" + changes : at.baseUrl(),
                what.equals("key") ? "key" + changes : at.apiKey(),
                at.keySetting());
        models.set(
                index,
                new Model(endpoint, old.id(), what.equals("setting") ? Map.of("seed", changes) : old.settings()));
        return old.key() + " gets a new " + what;
    }

    private Behaviour behaviour() {
        Behaviour behaviour =
                switch (choices.between(0, 11)) {
                    case 0, 1, 2 -> Behaviour.ANSWERS.saying(choices.oneIn(3) ? "" : "Hello");
                    case 9 ->
                        Behaviour.fails(choices.oneOf(List.of(ErrorKind.values())))
                                .saying(someText());
                    case 10 ->
                        Behaviour.fails(
                                choices.oneOf(List.of(ErrorKind.OVERFLOW, ErrorKind.BLOCKED, ErrorKind.PROTOCOL)));
                    case 11 -> Behaviour.ABORTED.saying(choices.oneIn(2) ? someText() : "");
                    default -> Behaviour.fails(choices.oneOf(KINDS));
                };
        Behaviour advised = choices.oneIn(4) ? behaviour.withOddAdvice() : behaviour;
        return choices.oneIn(4) ? advised.thinking("hm") : advised;
    }

    private String someText() {
        return choices.oneOf(List.of("Hel", " ", "\n", "你😀"));
    }
}
