package freyalab.ch00.sampling;

import freyalab.token.Sampling;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Tempting fixes. Each leaves the other steps to a correct sampler. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements Sampler {
        final Sampling settings;
        final RandomGenerator random;

        Variation(Sampling settings, RandomGenerator random) {
            this.settings = settings;
            this.random = random;
        }

        double[] correct(Sampling under, double[] logits, List<Integer> written) {
            return new SoftmaxSampler(under, random).probabilities(logits, written);
        }

        @Override
        public double[] probabilities(double[] logits, List<Integer> written) {
            return correct(settings, logits, written);
        }

        @Override
        public int next(double[] logits, List<Integer> written) {
            return new SoftmaxSampler(Sampling.PLAIN, random).next(logsOf(probabilities(logits, written)), List.of());
        }

        static double[] logsOf(double[] chances) {
            return Arrays.stream(chances).map(Math::log).toArray();
        }
    }

    public static final class ClampedExponent extends Variation {
        private static final double LARGEST_SAFE_EXPONENT = 700;

        public ClampedExponent(Sampling settings, RandomGenerator random) {
            super(settings, random);
        }

        @Override
        public double[] probabilities(double[] logits, List<Integer> written) {
            double cap =
                    settings.temperature() == 0 ? Double.MAX_VALUE : LARGEST_SAFE_EXPONENT * settings.temperature();
            return correct(
                    settings,
                    Arrays.stream(logits).map(logit -> Math.min(logit, cap)).toArray(),
                    written);
        }
    }

    public static final class NoRenormalising extends Variation {
        public NoRenormalising(Sampling settings, RandomGenerator random) {
            super(settings, random);
        }

        @Override
        public double[] probabilities(double[] logits, List<Integer> written) {
            double[] kept = correct(settings, logits, written);
            if (settings.topP() < 1) {
                return kept;
            }
            double[] chances = correct(settings.withTopK(0), logits, written);
            Arrays.setAll(chances, token -> kept[token] > 0 ? chances[token] : 0);
            return chances;
        }
    }

    public static final class DropsCrossingToken extends Variation {
        public DropsCrossingToken(Sampling settings, RandomGenerator random) {
            super(settings, random);
        }

        @Override
        public double[] probabilities(double[] logits, List<Integer> written) {
            double[] chances = correct(settings.withTopP(1), logits, written);
            long withinP = Arrays.stream(chances)
                    .filter(chance -> Arrays.stream(chances)
                                    .filter(other -> other >= chance)
                                    .sum()
                            <= settings.topP())
                    .count();
            return settings.topP() == 1
                    ? chances
                    : correct(Sampling.PLAIN.withTopK((int) Math.max(1, withinP)), logsOf(chances), List.of());
        }
    }

    /** Model-written in a blind trial. */
    public static final class RanksAsFloats extends Variation {
        public RanksAsFloats(Sampling settings, RandomGenerator random) {
            super(settings, random);
        }

        @Override
        public double[] probabilities(double[] logits, List<Integer> written) {
            long kept = Arrays.stream(correct(settings, logits, written))
                    .filter(chance -> chance > 0)
                    .count();
            double[] scores = logsOf(correct(settings.withTopK(0).withTopP(1), logits, written));
            IntStream.range(0, scores.length)
                    .boxed()
                    .sorted(Comparator.comparing(token -> (float) -scores[token]))
                    .skip(kept)
                    .forEach(token -> scores[token] = Double.NEGATIVE_INFINITY);
            return correct(Sampling.PLAIN, scores, List.of());
        }
    }

    public static final class CappedTemperature extends Variation {
        public CappedTemperature(Sampling settings, RandomGenerator random) {
            super(settings.withTemperature(Math.min(settings.temperature(), 1)), random);
        }
    }

    public static final class OwnGenerator extends Variation {
        public OwnGenerator(Sampling settings, RandomGenerator random) {
            super(settings, new Random(42));
        }
    }

    public static final class FallsBackToLastToken extends Variation {
        public FallsBackToLastToken(Sampling settings, RandomGenerator random) {
            super(settings, random);
        }

        @Override
        public int next(double[] logits, List<Integer> written) {
            return new NaiveSampler(Sampling.PLAIN, random).next(logsOf(probabilities(logits, written)), List.of());
        }
    }
}
