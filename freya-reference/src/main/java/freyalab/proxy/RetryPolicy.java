package freyalab.proxy;

import freyalab.provider.ModelException;
import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Waits as long as the server asks, or else twice as long after each failure, with jitter and within a budget. */
public final class RetryPolicy implements Backoff {
    public static final int DEFAULT_RETRIES = 2;
    public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(30);

    private static final double FIRST_BACKOFF_MILLIS = 500;
    private static final double LONGEST_BACKOFF_MILLIS = 8_000;

    private final int retries;
    private final Duration budget;
    private final RandomGenerator random;

    /**
     * @param retries how many more times one call may ask each model; 0 means that it asks once
     * @param budget how long one call may wait in all, over every model
     */
    public RetryPolicy(int retries, Duration budget, RandomGenerator random) {
        if (retries < 0) {
            throw new FreyaException("retries must be 0 or more, not " + retries);
        }
        this.retries = retries;
        this.budget = budget;
        this.random = random;
    }

    @Override
    public Optional<Duration> waitAfter(ModelException failure, int retriesMade, Duration waited) {
        if (!failure.shouldRetry() || retriesMade >= retries) {
            return Optional.empty();
        }
        Duration wait = failure.retryAfter().filter(told -> !told.isNegative()).orElseGet(() -> backoff(retriesMade));
        // Asking sooner than the server allows would only be refused again, so a wait is never cut short.
        return wait.compareTo(budget.minus(waited)) <= 0 ? Optional.of(wait) : Optional.empty();
    }

    /** Half of it is random, so that sessions which failed together do not all come back together. */
    private synchronized Duration backoff(int retriesMade) {
        double ceiling = Math.min(FIRST_BACKOFF_MILLIS * Math.pow(2, retriesMade), LONGEST_BACKOFF_MILLIS);
        return Duration.ofMillis(Math.round(ceiling * (1 + random.nextDouble()) / 2));
    }
}
