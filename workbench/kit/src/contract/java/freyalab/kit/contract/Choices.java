package freyalab.kit.contract;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a generator builds one input from. Each choice is recorded as a number, where 0 is the simplest. So
 * {@link Property} can shrink any input: it lowers or deletes numbers, and runs the generator again.
 */
public final class Choices {
    private final @Nullable Random random;
    private final List<Integer> replayed;
    private final List<Integer> made = new ArrayList<>();
    /** For each list, where in {@code made} each item starts, and then where the last item ends. */
    private final List<List<Integer>> lists = new ArrayList<>();

    private Choices(@Nullable Random random, List<Integer> replayed) {
        this.random = random;
        this.replayed = replayed;
    }

    static Choices from(Random random) {
        return new Choices(random, List.of());
    }

    /** After the last of these numbers, each choice is the simplest. */
    static Choices replaying(List<Integer> numbers) {
        return new Choices(null, numbers);
    }

    /** Both ends are included, and each comes up often. Shrinks towards {@code min}. */
    public int between(int min, int max) {
        int range = max - min;
        return min + choose(range, r -> range > 8 && r.nextInt(8) == 0 ? range * r.nextInt(2) : r.nextInt(range + 1));
    }

    /** Up to {@code usual}, but one time in six from the upper half up to {@code large}. Shrinks towards 0. */
    public int size(int usual, int large) {
        return choose(large, r -> r.nextInt(6) == 0 ? large - r.nextInt(large / 2 + 1) : r.nextInt(usual + 1));
    }

    /** Shrinks towards false. */
    public boolean oneIn(int times) {
        return choose(1, r -> r.nextInt(times) == 0 ? 1 : 0) == 1;
    }

    /** Shrinks towards the first. To make an option more likely, list it twice. */
    public <T> T oneOf(List<T> options) {
        return options.get(choose(options.size() - 1, r -> r.nextInt(options.size())));
    }

    /** Shrinks by leaving out items, and then by shrinking each item. */
    public <T> List<T> list(int min, int max, Supplier<T> item) {
        int length = random == null ? max : min + random.nextInt(max - min + 1);
        var items = new ArrayList<T>();
        var starts = new ArrayList<>(List.of(made.size()));
        lists.add(starts);
        // A choice before each item, in place of one length, lets the shrinker delete an item from the middle.
        while ((choose(1, r -> items.size() < length ? 1 : 0) == 1 || items.size() < min) && items.size() < max) {
            items.add(item.get());
            starts.add(made.size());
        }
        return items;
    }

    /** Shrinks towards the given order. */
    public <T> List<T> shuffled(List<T> items) {
        var shuffled = new ArrayList<>(items);
        for (int i = 0; i < shuffled.size() - 1; i++) {
            Collections.swap(shuffled, i, between(i, shuffled.size() - 1));
        }
        return shuffled;
    }

    List<Integer> made() {
        return made;
    }

    List<List<Integer>> lists() {
        return lists;
    }

    private int choose(int max, ToIntFunction<Random> fresh) {
        int next = made.size();
        int number = random != null ? fresh.applyAsInt(random) : next < replayed.size() ? replayed.get(next) : 0;
        made.add(Math.min(number, max));
        return made.get(next);
    }
}
