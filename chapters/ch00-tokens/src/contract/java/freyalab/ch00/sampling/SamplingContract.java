package freyalab.ch00.sampling;

import static freyalab.ch00.sampling.SamplerChecks.draws;
import static freyalab.token.Sampling.PLAIN;
import static java.lang.Double.NEGATIVE_INFINITY;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.token.Sampling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.random.RandomGenerator;

@Contract
final class SamplingContract {
    /** At temperature 1 these are about 50, 30, 12, 5 and 3 %, as in the lesson. */
    private static final double[] FIVE = {3.9, 3.4, 2.5, 1.6, 1.1};

    private final Version<Sampler> samplers;
    private final Random random;
    private final SamplerChecks checks;

    SamplingContract(Version<Sampler> samplers, Random random) {
        this.samplers = samplers;
        this.random = random;
        checks = new SamplerChecks(samplers, random.nextLong());
    }

    @Rule(number = 1, id = "softmax", says = "Logits become chances, and a lower temperature sharpens them.")
    void softmax() {
        for (double temperature : new double[] {1, 0.5, 1.1 + random.nextInt(30)}) {
            assertRightInAnyOrder(PLAIN.withTemperature(temperature), 5.2, 2.65, -1.65, 1.15);
        }
        assertRightInAnyOrder(PLAIN, random.nextInt(20), -random.nextInt(5), NEGATIVE_INFINITY);
    }

    @Rule(number = 2, id = "seeded-draws", says = "Draws follow the chances, and the same seed gives the same draws.")
    void seededDraws() {
        Step step = Step.of(PLAIN, 1, NEGATIVE_INFINITY, 2, 1.5, 0.5, NEGATIVE_INFINITY);
        checks.assertDrawsFollowChances(step);
        long seed = random.nextInt(1_000_000);
        // Fair draws give about 202 different tokens. By McDiarmid's inequality, under 120 has a chance below e^-33.
        Step flat = Step.of(PLAIN, new double[256]);
        int different = Set.copyOf(draws(samplers.create(PLAIN, new Random(seed)), flat, 400))
                .size();
        if (different < 120) {
            fail("400 draws from 256 equal logits gave only %d different tokens. About 200 are due.", different);
        }
        Sampler first = samplers.create(PLAIN, new Random(seed));
        Sampler same = samplers.create(PLAIN, new Random(seed));
        Sampler other = samplers.create(PLAIN, new Random(seed + 1));
        // Two fair samplers agree on 50 such draws with a chance below 10^-24.
        List<Integer> drawn = draws(first, step, 50);
        if (!draws(same, step, 50).equals(drawn)) {
            fail("Two samplers each got a new Random(%d), but drew different tokens. Use only that generator.", seed);
        }
        if (draws(other, step, 50).equals(drawn)) {
            fail("Two samplers with different seeds drew the same 50 tokens. Use the constructor's generator.");
        }
    }

    @Rule(number = 3, id = "zero-temperature", says = "Temperature 0 always takes the likeliest token.")
    void zeroTemperature() {
        Sampling greedy = PLAIN.withTemperature(0);
        assertRightInAnyOrder(greedy, 2, 1);
        assertRightInAnyOrder(greedy, -3 - random.nextInt(9), -2, -2.001);
        assertRightInAnyOrder(greedy, 1, Math.nextUp(1.0), NEGATIVE_INFINITY);
        checks.assertDrawsFollowChances(Step.of(greedy, 1, 3, 3));
    }

    @Rule(
            number = 4,
            id = "extreme-logits",
            says = "Only the differences between logits matter, however large they are.")
    void extremeLogits() {
        assertRightInAnyOrder(PLAIN, 1000, 999);
        assertRightInAnyOrder(PLAIN, -1000, -1001, NEGATIVE_INFINITY);
        assertRightInAnyOrder(PLAIN, 2000, -2000, 1999);
        double shift = 1e10 + random.nextInt(1_000_000);
        assertRightInAnyOrder(PLAIN, shift + 2, shift + 0.5, shift);
        assertRightInAnyOrder(PLAIN.withTemperature(0.01), 20, 19);
        assertRightInAnyOrder(PLAIN.withTemperature(1e-15), 2e-15, 1e-15);
        assertRightInAnyOrder(PLAIN.withTemperature(Double.MIN_VALUE), 5, 2, 5);
        assertRightInAnyOrder(PLAIN.withTemperature(1000), 1000, -1000);
        assertRightInAnyOrder(PLAIN.withTemperature(0.5), 1.5e308, 1e308, -1e308);
        assertRightInAnyOrder(PLAIN.withTemperature(0.5), -1.5e308, -1e308);
    }

    @Rule(number = 5, id = "top-k", says = "Top-k shares all of the probability among the k likeliest tokens.")
    void topK() {
        for (int k : new int[] {2, 1, 4, 5, 6 + random.nextInt(50)}) {
            assertRightInAnyOrder(PLAIN.withTopK(k), FIVE);
        }
        assertRightInAnyOrder(PLAIN.withTopK(2), 1, 1, 1, 2);
    }

    @Rule(number = 6, id = "top-p", says = "Top-p keeps the fewest tokens that reach p, of those that top-k has left.")
    void topP() {
        for (double p : new double[] {0.9, (51 + random.nextInt(28)) / 100.0, 0.1, 0.999, 1e-15}) {
            assertRightInAnyOrder(PLAIN.withTopP(p), FIVE);
        }
        assertRightInAnyOrder(PLAIN.withTopK(2).withTopP(0.6), FIVE);
        checks.assertExactlyRight(Step.of(PLAIN.withTopP(0.5), 0, 0));
        checks.assertRight(Step.of(PLAIN.withTopP(0.5000001), 0, 0, 0, 0));
        checks.assertRight(Step.of(PLAIN.withTopP(0.999999), 0, -15));
        // Seven rounded sevenths add up to less than this p.
        checks.assertRight(Step.of(PLAIN.withTopP(Math.nextDown(1.0)), new double[7]));
        // A top-p of 1 keeps the second token, although the rounded sum is 1 without it.
        checks.assertRight(Step.of(PLAIN, 0, -50));
    }

    @Rule(number = 7, id = "any-settings", says = "The settings work together, for any logits, call after call.")
    void anySettings() {
        Property.forAll(random, 150, Steps::withoutPenalties, checks::assertRight);
        // The last two differ, however small that is beside their distance from the first.
        assertRightInAnyOrder(PLAIN.withTopK(2), 1, 1e-9, 0);
        checks.assertRight(manyTokens(PLAIN.withTopP(0.95)));
        checks.assertRight(manyTokens(PLAIN.withTopK(1_100 + random.nextInt(100))));
        checks.assertDrawsFollowChances(Step.of(new Sampling(2, 4, 0.7, 0, 0), 0.5, 3, 1, 0.75, 1.5, 0.25));
    }

    @Rule(number = 8, id = "no-chance", says = "No random number makes next draw a token that has no chance.")
    void noChance() {
        long seed = random.nextLong();
        Property.forAll(random, 100, Steps::withRemovedEnds, step -> {
            double[] chances = checks.chances(step);
            for (long bits : new long[] {0, -1}) {
                Sampler sampler = samplers.create(step.settings(), startingWith(bits, seed));
                String input = step + "\nrandom.nextDouble() gave "
                        + startingWith(bits, seed).nextDouble();
                SamplerChecks.assertHasChance(sampler.next(step.logitArray(), List.of()), chances, input);
            }
        });
    }

    @Rule(
            number = 9,
            id = "penalties",
            says = "The presence penalty counts once and the frequency penalty each time, both before the temperature.",
            stretch = true)
    void penalties() {
        checks.assertRight(Step.of(PLAIN.withPenalties(1, 0), 1, 1, 0).after(0, 0, 1));
        checks.assertRight(Step.of(PLAIN.withPenalties(0, 1), 2, 1, 0).after(0, 0, 1));
        Property.forAll(random, 100, Steps::withPenalties, checks::assertRight);
        checks.assertRight(manyTokens(PLAIN.withPenalties(1, 0.5)).after(1_000, 7, 1_000));
    }

    /** As given, backwards and shuffled, since real logits do not come sorted. */
    private void assertRightInAnyOrder(Sampling settings, double... logits) {
        var order = new ArrayList<>(Step.of(settings, logits).logits());
        checks.assertRight(new Step(settings, order, List.of()));
        Collections.reverse(order);
        checks.assertRight(new Step(settings, order, List.of()));
        Collections.shuffle(order, random);
        checks.assertRight(new Step(settings, order, List.of()));
    }

    private Step manyTokens(Sampling settings) {
        return Step.of(
                settings, random.ints(1_500, 0, 8).mapToDouble(n -> n / 4.0).toArray());
    }

    /** Only the first number is fixed, so that a sampler that rejects a number and draws again still ends. */
    private static RandomGenerator startingWith(long bits, long seed) {
        var first = List.of(bits).iterator();
        var rest = new Random(seed);
        return () -> first.hasNext() ? first.next() : rest.nextLong();
    }
}
