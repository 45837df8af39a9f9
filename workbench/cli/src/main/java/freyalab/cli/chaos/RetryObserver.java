package freyalab.cli.chaos;

import freyalab.kit.lab.Invariant;
import freyalab.support.Cancellation;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Measures the virtual time between a failure and the same request to the same vendor. */
final class RetryObserver {
    /** The least first back-off of the retry policy. It doubles with each retry. */
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(250);

    private record Failure(Exchange exchange, Instant time, int retriesBefore) {}

    private final RunLog log;
    private final Clock clock;
    private final Map<Cancellation, Failure> lastFailures = new HashMap<>();
    private final Map<Cancellation, Integer> retries = new HashMap<>();

    RetryObserver(RunLog log, Clock clock) {
        this.log = log;
        this.clock = clock;
    }

    synchronized void sent(Exchange.Sent request) {
        Failure failure = lastFailures.remove(request.caller());
        if (failure == null || !isRetry(request, failure)) {
            retries.remove(request.caller());
            return;
        }
        retries.put(request.caller(), failure.retriesBefore() + 1);
        Duration backOff = FIRST_BACK_OFF.multipliedBy(1L << Math.min(failure.retriesBefore(), Run.RETRIES - 1));
        Duration due = failure.exchange().retryAfter().orElse(backOff);
        Duration waited = Duration.between(failure.time(), clock.instant());
        if (waited.compareTo(due) < 0) {
            String demand = failure.exchange().retryAfter().isPresent() ? "its Retry-After" : "the least back-off";
            log.broken(
                    Invariant.RETRIES_WAIT,
                    "the %s model was asked again after %s ms, and %s was %s ms"
                            .formatted(request.vendor(), waited.toMillis(), demand, due.toMillis()));
        }
    }

    /** When the retries are used up, the next pass or the next check may begin with the same bytes. A turn may not. */
    private static boolean isRetry(Exchange.Sent request, Failure failure) {
        return request.equals(failure.exchange().request())
                && (failure.retriesBefore() < Run.RETRIES || request.purpose() == Exchange.Purpose.TURN);
    }

    synchronized void ended(Exchange exchange) {
        boolean mayPass = exchange.status() >= 500
                || exchange.retryAfter().isPresent()
                || (exchange.status() == 200 && !exchange.finished());
        if (mayPass) {
            Cancellation caller = exchange.request().caller();
            lastFailures.put(caller, new Failure(exchange, clock.instant(), retries.getOrDefault(caller, 0)));
        }
    }
}
