package freyalab.ch00.sampling;

import static freyalab.token.Sampling.PLAIN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.token.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

@Contract
record SamplingContract(Version<Sampler> samplers, Random random) {
    /** Expected chances are in per cent, to about two places. Exactly 0 means that the token is never drawn. */
    private static final double TOLERANCE = 0.006;

    @Rule(number = 1, id = "softmax", says = "Logits become chances, and a lower temperature sharpens them.")
    void softmax() {
        double[] logits = {5.2, 2.65, -1.65, 1.15};
        assertGives(PLAIN, logits, 91.19, 7.12, 0.10, 1.59);
        assertGives(PLAIN.withTemperature(0.5), logits, 99.36, 0.61, 0.0001, 0.03);
        double share = 5 + random.nextInt(90);
        assertGives(PLAIN, logitsOf(share, 100 - share), share, 100 - share);
    }

    @Rule(number = 2, id = "seeded-draws", says = "Draws follow the chances, and the same seed gives the same draws.")
    void seededDraws() {
        long seed = random.nextLong();
        double[] chances = {10, 0, 60, 30, 0};
        List<Integer> drawn = draws(PLAIN, logitsOf(chances), seed, 4_000);
        for (int token = 0; token < chances.length; token++) {
            double share = 100.0 * Collections.frequency(drawn, token) / drawn.size();
            if (Math.abs(share - chances[token]) > (chances[token] == 0 ? 0 : 6)) {
                fail("token %d has a chance of %s %%, but got %s %% of 4,000 draws", token, chances[token], share);
            }
        }
        assertThat(draws(PLAIN, logitsOf(chances), seed, 50))
                .withFailMessage("two samplers, each with a new Random(%d), drew different tokens", seed)
                .isEqualTo(drawn.subList(0, 50));
    }

    @Rule(number = 3, id = "zero-temperature", says = "Temperature 0 always takes the likeliest token.")
    void zeroTemperature() {
        assertGives(PLAIN.withTemperature(0), new double[] {2, 1}, 100, 0);
        assertGives(PLAIN.withTemperature(0), new double[] {-3, -2, -2.001}, 0, 100, 0);
    }

    @Rule(
            number = 4,
            id = "extreme-logits",
            says = "Only the differences between logits matter, however large they are.")
    void extremeLogits() {
        assertGives(PLAIN, new double[] {1000, 999}, 73.11, 26.89);
        assertGives(PLAIN, new double[] {-1000, -1001, Double.NEGATIVE_INFINITY}, 73.11, 26.89, 0);
        assertGives(PLAIN.withTemperature(0.01), new double[] {20, 19}, 100, 0);
        double shift = 1000 + random.nextInt(1_000_000);
        assertGives(
                PLAIN,
                Arrays.stream(logitsOf(70, 20, 10)).map(logit -> logit + shift).toArray(),
                70,
                20,
                10);
    }

    @Rule(number = 5, id = "top-k", says = "Top-k shares all of the probability among the k likeliest tokens.")
    void topK() {
        assertGives(PLAIN.withTopK(2), logitsOf(50, 30, 20), 62.5, 37.5, 0);
        assertGives(PLAIN.withTopK(1), logitsOf(50, 30, 20), 100, 0, 0);
        assertGives(PLAIN.withTopK(4 + random.nextInt(50)), logitsOf(50, 30, 20), 50, 30, 20);
    }

    @Rule(number = 6, id = "top-p", says = "Top-p keeps the fewest tokens that reach p, of those that top-k has left.")
    void topP() {
        double[] logits = logitsOf(50, 30, 12, 5, 3);
        assertGives(PLAIN.withTopP(0.9), logits, 54.35, 32.61, 13.04, 0, 0);
        assertGives(PLAIN.withTopP(0.51 + random.nextInt(28) / 100.0), logits, 62.5, 37.5, 0, 0, 0);
        assertGives(PLAIN.withTopP(0.1), logits, 100, 0, 0, 0, 0);
        assertGives(PLAIN.withTopK(2).withTopP(0.6), logits, 100, 0, 0, 0, 0);
    }

    @Rule(
            number = 7,
            id = "penalties",
            says = "The presence penalty counts once and the frequency penalty each time, both before the temperature.",
            stretch = true)
    void penalties() {
        List<Integer> written = List.of(0, 0, 1);
        check(PLAIN.withPenalties(1, 0), new double[] {1, 1, 0}, written, 33.33, 33.33, 33.33);
        check(PLAIN.withPenalties(0, 1), new double[] {2, 1, 0}, written, 33.33, 33.33, 33.33);
        double penalty = 0.1 + random.nextInt(19) / 10.0;
        Sampling both = PLAIN.withPenalties(penalty, penalty).withTemperature(0.5);
        check(both, new double[] {3 * penalty, 2 * penalty, 0}, written, 33.33, 33.33, 33.33);
        Sampling greedy = both.withTemperature(0);
        double[] logits = {penalty, penalty, 0};
        check(greedy, logits, written, 0, 0, 100);
        int drawn = samplers.create(greedy, random).next(logits.clone(), written);
        if (drawn != 2) {
            fail("%s: next drew token %d, not token 2", describe(greedy, logits, written), drawn);
        }
    }

    /** As given, and then with the tokens in another order, since real logits do not come sorted. */
    private void assertGives(Sampling settings, double[] logits, double... expected) {
        check(settings, logits, List.of(), expected);
        var order = new ArrayList<>(IntStream.range(0, logits.length).boxed().toList());
        Collections.shuffle(order, random);
        double[] shuffled = order.stream().mapToDouble(token -> logits[token]).toArray();
        double[] chances = order.stream().mapToDouble(token -> expected[token]).toArray();
        check(settings, shuffled, List.of(), chances);
        for (int token : draws(settings, shuffled, random.nextLong(), 20)) {
            if (chances[token] == 0) {
                fail("%s: drew token %d, which has no chance", describe(settings, shuffled, List.of()), token);
            }
        }
    }

    private void check(Sampling settings, double[] logits, List<Integer> written, double... expected) {
        double[] given = logits.clone();
        double[] got = Arrays.stream(samplers.create(settings, random).probabilities(given, written))
                .map(chance -> 100 * chance)
                .toArray();
        boolean close = got.length == expected.length
                && IntStream.range(0, got.length).allMatch(i -> Math.abs(got[i] - expected[i]) <= TOLERANCE);
        if (!close) {
            fail("%s gave %s %%, not %s %%", describe(settings, logits, written), list(got), list(expected));
        }
        if (!Arrays.equals(given, logits)) {
            fail("%s: the caller's logits were changed to %s", describe(settings, logits, written), list(given));
        }
    }

    private List<Integer> draws(Sampling settings, double[] logits, long seed, int count) {
        Sampler sampler = samplers.create(settings, new Random(seed));
        return IntStream.range(0, count)
                .mapToObj(i -> sampler.next(logits.clone(), List.of()))
                .toList();
    }

    private static String describe(Sampling settings, double[] logits, List<Integer> written) {
        return "logits " + list(logits) + " at temperature " + settings.temperature()
                + (settings.topK() == 0 ? "" : ", top-k " + settings.topK())
                + (settings.topP() == 1 ? "" : Text.format(", top-p %.2f", settings.topP()))
                + (written.isEmpty()
                        ? ""
                        : Text.format(
                                ", presence %.1f, frequency %.1f, after %s",
                                settings.presencePenalty(), settings.frequencyPenalty(), written));
    }

    private static String list(double[] values) {
        return Arrays.stream(values)
                .mapToObj(value -> Text.format("%.2f", value))
                .collect(joining(", ", "[", "]"));
    }

    private static double[] logitsOf(double... chances) {
        return Arrays.stream(chances).map(Math::log).toArray();
    }
}
