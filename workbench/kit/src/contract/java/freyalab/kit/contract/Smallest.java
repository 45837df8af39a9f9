package freyalab.kit.contract;

import freyalab.kit.text.Chunks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** Searches for the smallest input that fails, because that is the one a person can reason about. */
public final class Smallest {
    private static final int RANDOM_CHUNKINGS = 20;

    private Smallest() {}

    /** Drops items from a failing list until none can go without the failure going too. */
    public static <T> List<T> failing(List<T> items, Predicate<List<T>> fails) {
        List<T> smallest = items;
        int size;
        do {
            size = smallest.size();
            for (int i = size - 1; i >= 0; i--) {
                var without = new ArrayList<>(smallest);
                without.remove(i);
                if (fails.test(without)) {
                    smallest = without;
                }
            }
        } while (smallest.size() < size);
        return smallest;
    }

    /** Tries no cut, each single cut, a cut everywhere and random chunkings, and returns the fewest cuts that fail. */
    public static Optional<List<Integer>> failingCuts(int length, Random random, Predicate<List<Integer>> fails) {
        Search search = Cases.beginSearch();
        Predicate<List<Integer>> observed = cuts -> {
            search.trying(Search.Input.of(cuts, random));
            boolean failed = fails.test(cuts);
            if (failed) {
                search.foundSmallest();
            }
            return failed;
        };
        Optional<List<Integer>> found = search
                .onlyInput()
                .map(only -> List.of(only.restore(random)))
                .orElseGet(() -> chunkings(length, random))
                .stream()
                .filter(observed)
                .findFirst()
                .map(cuts -> failing(cuts, observed));
        search.end();
        return found;
    }

    private static List<List<Integer>> chunkings(int length, Random random) {
        List<Integer> everywhere = Chunks.every(1, length);
        var chunkings = new ArrayList<List<Integer>>();
        chunkings.add(List.of());
        everywhere.forEach(cut -> chunkings.add(List.of(cut)));
        chunkings.add(everywhere);
        for (int i = 0; i < RANDOM_CHUNKINGS; i++) {
            int meanSize = 2 + random.nextInt(6);
            chunkings.add(everywhere.stream()
                    .filter(cut -> random.nextInt(meanSize) == 0)
                    .toList());
        }
        return chunkings;
    }
}
