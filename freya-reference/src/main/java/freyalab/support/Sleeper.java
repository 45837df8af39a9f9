package freyalab.support;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Waiting, as a part that can be replaced by virtual time. */
@FunctionalInterface
public interface Sleeper {
    Slot<Sleeper> SLOT = new Slot<>("sleeper");

    /** Returns after the duration, or throws {@link CancelledException} as soon as the work is cancelled. */
    void sleep(Duration duration, Cancellation cancellation);

    static Sleeper system() {
        return (duration, cancellation) -> {
            var cancelled = new CountDownLatch(1);
            try (var registration = cancellation.onCancel(cancelled::countDown)) {
                if (cancelled.await(duration.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw new CancelledException();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancelledException();
            }
        };
    }
}
