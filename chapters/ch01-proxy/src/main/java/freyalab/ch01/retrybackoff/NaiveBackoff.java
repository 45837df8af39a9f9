package freyalab.ch01.retrybackoff;

import freyalab.provider.ModelException;
import freyalab.proxy.Backoff;
import java.time.Duration;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Gives the server a moment to recover, and tries again a few times. */
public final class NaiveBackoff implements Backoff {
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final int retries;

    public NaiveBackoff(int retries, Duration budget, RandomGenerator random) {
        this.retries = retries;
    }

    @Override
    public Optional<Duration> waitAfter(ModelException failure, int retriesMade, Duration waited) {
        if (!failure.shouldRetry() || retriesMade >= retries) {
            return Optional.empty();
        }
        return Optional.of(PAUSE);
    }
}
