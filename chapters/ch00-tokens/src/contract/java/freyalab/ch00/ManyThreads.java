package freyalab.ch00;

import freyalab.kit.race.Racer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Checks that a function gives the same results on several threads as on one. The seams of this chapter call nothing
 * in which a test could pause a thread. So a race is only likely to show, but safe code always passes.
 */
public final class ManyThreads {
    private ManyThreads() {}

    /** Starts a thread for each input. Each makes at least that many calls, and goes through all of the inputs. */
    public static <T> void assertSameResults(String method, List<T> inputs, int calls, Function<T, ?> function) {
        List<?> alone = inputs.stream().map(function).toList();
        var unfinished = new AtomicInteger(inputs.size());
        IntConsumer call = number -> {
            // Each input comes twice in a row, so that code that remembers its last call uses what it remembers.
            int input = number / 2 % inputs.size();
            if (!alone.get(input).equals(function.apply(inputs.get(input)))) {
                throw new AssertionError("it gave another result");
            }
        };
        List<Racer> racers = inputs.stream()
                .map(unused -> Racer.pausing(pause -> {
                    pause.run();
                    repeat(calls, unfinished, call);
                }))
                .toList();
        racers.forEach(Racer::resume);
        List<Throwable> failures =
                racers.stream().flatMap(racer -> racer.finish().stream()).toList();
        if (!failures.isEmpty()) {
            Throwable thrown = failures.get(0);
            throw new AssertionError(
                    method + " works on one thread. But when " + inputs.size() + " threads called it at once, "
                            + (thrown instanceof AssertionError ? thrown.getMessage() : "it threw " + thrown)
                            + ". Keep the data of a call in local variables, not in fields.");
        }
    }

    private static void repeat(int calls, AtomicInteger unfinished, IntConsumer call) {
        try {
            for (int i = 0; i < calls; i++) {
                call.accept(i);
            }
        } finally {
            unfinished.decrementAndGet();
        }
        // Without these extra calls, one thread could be done before the next has woken up.
        for (int i = 0; i < 10 * calls && unfinished.get() > 0; i++) {
            call.accept(i);
        }
    }
}
