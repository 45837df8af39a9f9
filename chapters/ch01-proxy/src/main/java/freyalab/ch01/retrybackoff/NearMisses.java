package freyalab.ch01.retrybackoff;

import freyalab.provider.ModelException;
import freyalab.proxy.Backoff;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.random.RandomGenerator;

/** Tempting fixes. Each changes one step of a right solution. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variant implements Backoff {
        final int retries;
        final Duration budget;
        final RandomGenerator random;

        Variant(int retries, Duration budget, RandomGenerator random) {
            this.retries = retries;
            this.budget = budget;
            this.random = random;
        }

        @Override
        public Optional<Duration> waitAfter(ModelException failure, int retriesMade, Duration waited) {
            if (!mayRetry(failure, retriesMade)) {
                return Optional.empty();
            }
            Duration wait = told(failure).orElseGet(() -> Duration.ofMillis(millis(retriesMade)));
            return withinBudget(wait, budget.minus(waited));
        }

        boolean mayRetry(ModelException failure, int retriesMade) {
            return failure.shouldRetry() && retriesMade < retries;
        }

        Optional<Duration> told(ModelException failure) {
            return failure.retryAfter().filter(wait -> !wait.isNegative());
        }

        long millis(int retriesMade) {
            return Math.round(longest(retriesMade) * random.nextDouble(0.5, 1));
        }

        long longest(int retriesMade) {
            return 500L << Math.min(retriesMade, 4);
        }

        Optional<Duration> withinBudget(Duration wait, Duration left) {
            return Optional.of(wait).filter(due -> due.compareTo(left) <= 0);
        }
    }

    public static final class NoJitter extends Variant {
        public NoJitter(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        long millis(int retriesMade) {
            return longest(retriesMade);
        }
    }

    public static final class CapsAfterJitter extends Variant {
        public CapsAfterJitter(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        long millis(int retriesMade) {
            return (long) Math.min(500 * Math.pow(2, retriesMade) * random.nextDouble(0.5, 1), 8_000);
        }
    }

    public static final class Overflows extends Variant {
        public Overflows(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        long longest(int retriesMade) {
            return Math.min(500L << retriesMade, 8_000);
        }
    }

    public static final class CapsRetryAfter extends Variant {
        public CapsRetryAfter(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        Optional<Duration> told(ModelException failure) {
            Duration cap = Duration.ofSeconds(8);
            return super.told(failure).map(wait -> wait.compareTo(cap) < 0 ? wait : cap);
        }
    }

    public static final class WaitsAnHour extends Variant {
        public WaitsAnHour(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        public Optional<Duration> waitAfter(ModelException failure, int retriesMade, Duration waited) {
            return told(failure)
                    .filter(wait -> mayRetry(failure, retriesMade))
                    .or(() -> super.waitAfter(failure, retriesMade, waited));
        }
    }

    public static final class CutsToTheBudget extends Variant {
        public CutsToTheBudget(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        Optional<Duration> withinBudget(Duration wait, Duration left) {
            return Optional.of(wait.compareTo(left) < 0 ? wait : left);
        }
    }

    public static final class GoesByTheKind extends Variant {
        public GoesByTheKind(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        boolean mayRetry(ModelException failure, int retriesMade) {
            return failure.kind().isTemporary() && retriesMade < retries;
        }
    }

    /** Model-written, in a blind trial. */
    public static final class AddsToWaited extends Variant {
        public AddsToWaited(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, random);
        }

        @Override
        Optional<Duration> withinBudget(Duration wait, Duration left) {
            Duration waited = budget.minus(left);
            return Optional.of(wait).filter(due -> waited.plus(due).compareTo(budget) <= 0);
        }
    }

    public static final class SameSeed extends Variant {
        public SameSeed(int retries, Duration budget, RandomGenerator random) {
            super(retries, budget, new Random(42));
        }
    }
}
