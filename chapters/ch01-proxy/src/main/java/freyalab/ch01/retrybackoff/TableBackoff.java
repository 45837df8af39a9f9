package freyalab.ch01.retrybackoff;

import freyalab.provider.ModelException;
import freyalab.proxy.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Looks the shortest wait up in a table, so there is no arithmetic that could overflow. */
public final class TableBackoff implements Backoff {
    private static final List<Long> SHORTEST_MILLIS = List.of(250L, 500L, 1_000L, 2_000L, 4_000L);

    private final int retries;
    private final Duration budget;
    private final RandomGenerator random;

    public TableBackoff(int retries, Duration budget, RandomGenerator random) {
        this.retries = retries;
        this.budget = budget;
        this.random = random;
    }

    @Override
    public Optional<Duration> waitAfter(ModelException failure, int retriesMade, Duration waited) {
        Duration told = failure.retryAfter().orElse(null);
        Duration wait = told == null || told.isNegative() ? draw(retriesMade) : told;
        boolean fits = budget.minus(waited).compareTo(wait) >= 0;
        return failure.shouldRetry() && retriesMade < retries && fits ? Optional.of(wait) : Optional.empty();
    }

    private synchronized Duration draw(int retriesMade) {
        long shortest = SHORTEST_MILLIS.get(Math.min(retriesMade, SHORTEST_MILLIS.size() - 1));
        return Duration.ofMillis(shortest + random.nextLong(shortest + 1));
    }
}
