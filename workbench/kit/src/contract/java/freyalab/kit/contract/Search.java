package freyalab.kit.contract;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Follows one search for a failing input, by {@link Property} or {@link Smallest}. With it, another version can be
 * given the input on which one version failed.
 */
public interface Search {
    /**
     * @param numbers the choices or the cuts
     * @param draws how far the rule's {@code Random} was, because a check may draw from it too
     */
    record Input(List<Integer> numbers, long draws) implements Serializable {
        static Input of(List<Integer> numbers, Random random) {
            return new Input(numbers, CountingRandom.drawsOf(random));
        }

        /** Returns its numbers. */
        List<Integer> restore(Random random) {
            CountingRandom.skipTo(random, draws);
            return numbers;
        }
    }

    /** If present, the search tries this input and no other. */
    default Optional<Input> onlyInput() {
        return Optional.empty();
    }

    /** The calls that follow belong to this input. */
    default void trying(Input input) {}

    /** The input that was just tried fails, and is the smallest so far. */
    default void foundSmallest() {}

    /** Not called if an input makes the search itself throw. */
    default void end() {}
}
