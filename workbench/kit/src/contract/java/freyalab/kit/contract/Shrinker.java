package freyalab.kit.contract;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Makes the {@link Choices} of a failing input fewer and lower, for as long as the input still fails. */
final class Shrinker {
    private static final int MAX_TRIES = 500;
    /** Keeps a slow version away from the judge's time limit. It can change the message, but never the verdict. */
    private static final Duration MAX_TIME = Duration.ofMillis(500);

    private final Function<Choices, Optional<AssertionError>> failureOf;
    private final Runnable onSmallest;
    private final LongSupplier nanos;
    private final long start;
    private Choices best;
    private AssertionError failure;
    private int tries;

    Shrinker(
            Function<Choices, Optional<AssertionError>> failureOf,
            Runnable onSmallest,
            Choices failing,
            AssertionError failure,
            LongSupplier nanos) {
        this.nanos = nanos;
        start = nanos.getAsLong();
        this.failureOf = failureOf;
        this.onSmallest = onSmallest;
        best = failing;
        this.failure = failure;
    }

    AssertionError smallestFailure() {
        onSmallest.run();
        List<Integer> before;
        do {
            before = best.made();
            for (int list = 0; list < best.lists().size(); list++) {
                deleteItems(list);
            }
            for (int choice = 0; choice < best.made().size(); choice++) {
                lower(choice);
            }
        } while (!best.made().equals(before));
        return failure;
    }

    /** All items at once, then halves, and so on down to single items. */
    private void deleteItems(int list) {
        for (int count = length(list); count > 0; count /= 2) {
            for (int end = length(list); end >= count && mayTry(); end = Math.min(end - count, length(list))) {
                List<Integer> starts = best.lists().get(list);
                var fewer = new ArrayList<>(best.made());
                fewer.subList(starts.get(end - count), starts.get(end)).clear();
                keepIfFailing(fewer);
            }
        }
    }

    private int length(int list) {
        return best.lists().get(list).size() - 1;
    }

    /** Tries 0, and then searches by halves for the lowest number that fails. */
    private void lower(int choice) {
        int passes = -1;
        int fails = best.made().get(choice);
        while (fails - passes > 1 && mayTry()) {
            int number = passes < 0 ? 0 : passes + (fails - passes) / 2;
            var lowered = new ArrayList<>(best.made());
            lowered.set(choice, number);
            if (keepIfFailing(lowered)) {
                fails = number;
            } else {
                passes = number;
            }
        }
    }

    private boolean keepIfFailing(List<Integer> numbers) {
        tries++;
        Choices choices = Choices.replaying(numbers);
        Optional<AssertionError> found = failureOf.apply(choices);
        if (found.isEmpty() || !isSimpler(choices.made(), best.made())) {
            return false;
        }
        best = choices;
        failure = found.get();
        onSmallest.run();
        return true;
    }

    private static boolean isSimpler(List<Integer> these, List<Integer> those) {
        return these.size() != those.size()
                ? these.size() < those.size()
                : Arrays.compare(these.toArray(Integer[]::new), those.toArray(Integer[]::new)) < 0;
    }

    private boolean mayTry() {
        return tries < MAX_TRIES && nanos.getAsLong() - start < MAX_TIME.toNanos();
    }
}
