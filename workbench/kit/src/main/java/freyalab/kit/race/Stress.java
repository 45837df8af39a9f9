package freyalab.kit.race;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Calls one instance from several threads at full speed. It is for a seam that calls no fake in which a {@link Racer}
 * could pause. Safe code always passes, but a race is only likely to show.
 */
public final class Stress {
    private static final int REPEATS = 1_000;
    /** Keeps the verdict quick, also for a slow version. */
    private static final Duration MAX_TIME = Duration.ofMillis(40);

    private Stress() {}

    /** Checks that the function gives the same results on several threads as on one. */
    public static <T> void assertSameResults(String method, List<T> inputs, Function<T, ?> function) {
        List<?> alone = inputs.stream().map(function).toList();
        repeat(inputs.size(), i -> {
            if (!alone.get(i).equals(function.apply(inputs.get(i)))) {
                throw new AssertionError(method + " gave another result than on one thread");
            }
        });
    }

    /** Starts that many threads. Each goes through the checks, which are numbered from 0, again and again. */
    public static void repeat(int checks, IntConsumer check) {
        var start = new Phaser(checks);
        var unfinished = new AtomicInteger(checks);
        List<Racer> racers = IntStream.range(0, checks)
                .mapToObj(first -> Racer.running(() -> {
                    start.arriveAndAwaitAdvance();
                    // Each check comes twice in a row, so that code which remembers its last call uses that memory.
                    repeatOnThisThread(unfinished, call -> check.accept((first + call / 2) % checks));
                }))
                .toList();
        List<Throwable> failures =
                racers.stream().flatMap(racer -> racer.finish().stream()).toList();
        if (!failures.isEmpty()) {
            Throwable thrown = failures.get(0);
            String what = thrown instanceof AssertionError ? thrown.getMessage() : "it threw " + thrown;
            throw new AssertionError(checks + " threads shared one instance: " + what, thrown);
        }
    }

    /** A thread that has done its share goes on while another has not, because otherwise they might never overlap. */
    private static void repeatOnThisThread(AtomicInteger unfinished, IntConsumer call) {
        long start = System.nanoTime();
        int calls = 0;
        do {
            call.accept(calls++);
            if (calls == REPEATS) {
                unfinished.decrementAndGet();
            }
        } while (unfinished.get() > 0 && System.nanoTime() - start < MAX_TIME.toNanos());
    }
}
