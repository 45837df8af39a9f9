package freyalab.kit.time;

import freyalab.support.Cancellation;
import freyalab.support.Scheduler;
import freyalab.support.Sleeper;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * A clock, a sleeper and a scheduler in one: sleeping moves the clock on and returns at once. A scheduled task runs on
 * the thread that moves the clock past it. Safe for any thread.
 */
public final class VirtualClock extends Clock implements Sleeper, Scheduler {
    private static final Instant START = Instant.parse("2030-01-01T09:00:00Z");

    private record Timer(Duration due, long number, Runnable task) {}

    private final NavigableSet<Timer> timers =
            new TreeSet<>(Comparator.comparing(Timer::due).thenComparingLong(Timer::number));
    private long timersMade;
    private Duration elapsed = Duration.ZERO;

    public void advance(Duration duration) {
        sleep(duration, new Cancellation());
    }

    /** How many tasks are scheduled, and have not run or been withdrawn. */
    public synchronized int scheduled() {
        return timers.size();
    }

    @Override
    public synchronized Cancellation.Registration schedule(Duration delay, Runnable task) {
        var timer = new Timer(elapsed.plus(delay), timersMade++, task);
        timers.add(timer);
        return () -> withdraw(timer);
    }

    private synchronized void withdraw(Timer timer) {
        timers.remove(timer);
    }

    public synchronized Duration elapsed() {
        return elapsed;
    }

    /** Ends early if a scheduled task cancels it. */
    @Override
    public void sleep(Duration duration, Cancellation cancellation) {
        Duration left = duration;
        while (true) {
            cancellation.throwIfCancelled();
            Timer next;
            synchronized (this) {
                Duration end = elapsed.plus(left);
                if (timers.isEmpty() || timers.first().due().compareTo(end) > 0) {
                    elapsed = end;
                    return;
                }
                next = takeNext();
                left = end.minus(elapsed);
            }
            next.task().run();
        }
    }

    private synchronized Timer takeNext() {
        Timer next = timers.first();
        timers.remove(next);
        elapsed = next.due();
        return next;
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
