package freyalab.proxy;

import freyalab.provider.ModelException;
import freyalab.support.Slot;
import java.time.Duration;
import java.util.Optional;

/**
 * Says whether a failed model is worth another try, and after how long. One instance serves every session, from any
 * thread. The versions of its lab take the most retries of one model, the longest total wait of one call, and a source
 * of random numbers.
 */
@FunctionalInterface
public interface Backoff {
    Slot<Backoff> SLOT = new Slot<>("backoff");

    /**
     * The wait before the next try; empty when it is time to give up on this model. The caller does the waiting.
     *
     * @param retriesMade how often this call has already retried this model; 0 after the first failure
     * @param waited how long this call has waited so far, over all its models
     */
    Optional<Duration> waitAfter(ModelException failure, int retriesMade, Duration waited);
}
