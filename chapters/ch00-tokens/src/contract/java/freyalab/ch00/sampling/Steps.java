package freyalab.ch00.sampling;

import freyalab.kit.contract.Choices;
import freyalab.token.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Generates steps. Logits and penalties lie on a grid, so that ties are common and sums are exact. */
final class Steps {
    /** The distance between neighbouring logits. The small one is lost in a float, but not in a double. */
    private static final List<Double> GAPS = List.of(0.25, 0.25, 4.0, 0x1p-30, 0x1p-30);

    private Steps() {}

    /** Up to three steps for one sampler, with any settings except penalties. */
    static List<Step> withoutPenalties(Choices choices) {
        Sampling settings = settings(choices);
        double shift = choices.oneOf(List.of(0.0, 0.0, 1_000.0, -1_000.0, 1e9));
        double gap = choices.oneOf(GAPS);
        return steps(settings, () -> shift + gap * gridPoint(choices), choices);
    }

    /** A negative penalty makes a written token likelier. */
    static List<Step> withPenalties(Choices choices) {
        Sampling settings = settings(choices).withPenalties(quarters(choices), quarters(choices));
        return steps(settings, () -> quarters(choices), choices);
    }

    /** The first and the last token have no chance, and two or more between them have. */
    static Step withRemovedEnds(Choices choices) {
        var logits = new ArrayList<>(choices.list(2, 9, () -> quarters(choices)));
        boolean byTopK = choices.oneIn(2);
        Sampling settings = Sampling.PLAIN.withTopK(byTopK ? logits.size() : 0);
        double end = byTopK ? -3 : Double.NEGATIVE_INFINITY;
        logits.add(0, end);
        logits.add(end);
        return new Step(settings, logits, List.of());
    }

    private static Sampling settings(Choices choices) {
        double temperature = choices.oneOf(List.of(1.0, 0.5, 2.0, 0.0, 0.3, 0.7, 1.5, 1_000.0));
        int topK = choices.oneIn(2) ? choices.oneOf(List.of(1, 2, 3, 4, 5, 150, Integer.MAX_VALUE)) : 0;
        double topP = choices.oneIn(2) ? choices.between(1, 99) / 100.0 : 1;
        return new Sampling(temperature, topK, topP, 0, 0);
    }

    private static List<Step> steps(Sampling settings, Supplier<Double> allowed, Choices choices) {
        int size = choices.between(1, 7);
        return choices.list(1, 3, () -> {
            // Most steps have the same number of tokens, as they have with a real model.
            List<Double> logits = logits(choices.oneIn(4) ? choices.between(1, 7) : size, allowed, choices);
            var written = new ArrayList<Integer>();
            for (int token : choices.list(0, 4, () -> choices.between(0, logits.size() - 1))) {
                written.addAll(choices.oneIn(3) ? List.of(token, token) : List.of(token));
            }
            return new Step(settings, logits, List.copyOf(written));
        });
    }

    private static List<Double> logits(int size, Supplier<Double> allowed, Choices choices) {
        var logits = new ArrayList<>(List.of(allowed.get()));
        while (logits.size() < size) {
            logits.add(choices.oneIn(8) ? Double.NEGATIVE_INFINITY : allowed.get());
        }
        return choices.shuffled(logits);
    }

    private static double quarters(Choices choices) {
        return gridPoint(choices) / 4.0;
    }

    /** From -8 to 8. Shrinks towards 0. */
    private static int gridPoint(Choices choices) {
        return choices.between(0, 8) * (choices.oneIn(2) ? -1 : 1);
    }
}
