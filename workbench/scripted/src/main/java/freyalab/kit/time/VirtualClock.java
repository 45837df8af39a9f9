package freyalab.kit.time;

import freyalab.support.Cancellation;
import freyalab.support.Sleeper;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock and a sleeper in one: sleeping moves the clock on and returns at once. Safe for any thread. */
public final class VirtualClock extends Clock implements Sleeper {
    private static final Instant START = Instant.parse("2030-01-01T09:00:00Z");

    private Duration elapsed = Duration.ZERO;

    public synchronized void advance(Duration duration) {
        elapsed = elapsed.plus(duration);
    }

    public synchronized Duration elapsed() {
        return elapsed;
    }

    @Override
    public void sleep(Duration duration, Cancellation cancellation) {
        cancellation.throwIfCancelled();
        advance(duration);
    }

    @Override
    public Instant instant() {
        return START.plus(elapsed());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        InstantSource time = () -> START.plus(elapsed());
        return time.withZone(zone);
    }
}
