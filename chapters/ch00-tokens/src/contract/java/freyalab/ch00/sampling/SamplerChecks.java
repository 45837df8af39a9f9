package freyalab.ch00.sampling;

import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.lab.Version;
import freyalab.token.Sampling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs steps on the version under test, and compares its chances and its draws with the task. */
record SamplerChecks(Version<Sampler> samplers, long seed) {
    /** A sum that is this close to top-p may count as reaching it or not, because sums are rounded. */
    private static final double ROUNDING = 1e-9;

    /**
     * By Bernstein's inequality, fair draws put a token's count outside the limit with a chance below 2e^-30. A run
     * checks fewer than 100 counts, so it fails a right sampler on less than one seed in 50 billion.
     */
    private static final double EXPONENT = 30;

    private static final int DRAWS = 2_500;

    void assertRight(Step step) {
        assertRight(List.of(step));
    }

    /** The steps go to one sampler and, where it fits, through one array, as they would in a model's loop. */
    void assertRight(List<Step> steps) {
        Sampler sampler = samplers.create(steps.get(0).settings(), new Random(seed));
        // This second sampler must not change the first.
        samplers.create(Sampling.PLAIN.withTemperature(9), new Random(seed));
        double[] logits = {};
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            logits = logits.length == step.logits().size() ? logits : step.logitArray();
            Arrays.setAll(logits, step.logits()::get);
            String input = i == 0 ? step.toString() : step + "\nThe same sampler had just got " + steps.get(i - 1);
            double[] chances = sampler.probabilities(logits, step.written());
            assertUnchanged(step, logits, "probabilities");
            assertChances(step, chances, ROUNDING, input);
            for (int draw = 0; draw < 3; draw++) {
                assertHasChance(sampler.next(logits, step.written()), chances, input);
                assertUnchanged(step, logits, "next");
            }
        }
    }

    /** For a step whose sums need no rounding. */
    void assertExactlyRight(Step step) {
        assertChances(step, chances(step), 0, step.toString());
    }

    double[] chances(Step step) {
        return samplers.create(step.settings(), new Random(seed)).probabilities(step.logitArray(), step.written());
    }

    void assertDrawsFollowChances(Step step) {
        assertRight(step);
        double[] chances = chances(step);
        List<Integer> drawn = draws(samplers.create(step.settings(), new Random(seed)), step, DRAWS);
        drawn.forEach(token -> assertHasChance(token, chances, step));
        for (int token = 0; token < chances.length; token++) {
            double mean = DRAWS * chances[token];
            double limit = Math.sqrt(2 * EXPONENT * mean * Math.max(0, 1 - chances[token])) + 2 * EXPONENT / 3;
            int count = Collections.frequency(drawn, token);
            if (Math.abs(count - mean) > limit) {
                fail(
                        "%s\nToken %d has a chance of %s, so next should draw it about %d times in %d."
                                + " It drew it %d times.",
                        step, token, percent(chances[token], 4), Math.round(mean), DRAWS, count);
            }
        }
    }

    static List<Integer> draws(Sampler sampler, Step step, int count) {
        double[] logits = step.logitArray();
        return IntStream.range(0, count)
                .mapToObj(i -> sampler.next(logits, step.written()))
                .toList();
    }

    static void assertHasChance(int token, double[] chances, Object input) {
        if (token < 0 || token >= chances.length || chances[token] == 0) {
            fail("%s\nnext drew token %d, which has no chance. The chances are %s", input, token, show(chances));
        }
    }

    private static void assertUnchanged(Step step, double[] logits, String method) {
        if (!Arrays.equals(logits, step.logitArray())) {
            String now = Step.show(Arrays.stream(logits).boxed().toList());
            fail("%s\n%s changed the caller's logits to %s. Work on a copy.", step, method, now);
        }
    }

    private static void assertChances(Step step, double[] actual, double rounding, String input) {
        if (actual.length != step.logits().size()) {
            fail(
                    "%s\nprobabilities gave %d chances for %d tokens",
                    input, actual.length, step.logits().size());
        }
        double[] expected = ExpectedChances.of(step, step.settings().topP() - rounding, actual);
        int token = firstDifference(expected, actual);
        if (token >= 0
                && firstDifference(ExpectedChances.of(step, step.settings().topP() + rounding, actual), actual) >= 0) {
            fail(
                    "%s\nexpected: %s\nbut got:  %s\nToken %d should have %s, but has %s.",
                    input, show(expected), show(actual), token, percent(expected[token], 7), percent(actual[token], 7));
        }
    }

    /** -1 if there is none. Each chance, however small, must be right to about six digits. So 0 must be exact. */
    private static int firstDifference(double[] expected, double[] actual) {
        for (int token = 0; token < expected.length; token++) {
            if (Double.isNaN(actual[token]) || Math.abs(actual[token] - expected[token]) > 1e-6 * expected[token]) {
                return token;
            }
        }
        return -1;
    }

    private static String show(double[] chances) {
        return Step.show(
                Arrays.stream(chances).mapToObj(chance -> percent(chance, 4)).toList());
    }

    private static String percent(double chance, int digits) {
        if (!Double.isFinite(chance)) {
            return String.valueOf(chance);
        }
        BigDecimal rounded = new BigDecimal(100 * chance, new MathContext(digits)).stripTrailingZeros();
        return (rounded.scale() < 0 ? rounded.toPlainString() : rounded.toString()) + " %";
    }
}
