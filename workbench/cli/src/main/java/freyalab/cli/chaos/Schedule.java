package freyalab.cli.chaos;

import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some of the steps that a seed gives.
 *
 * @param numbers their places among all the seed's steps, from 1 and rising
 */
record Schedule(long seed, List<Integer> numbers, List<Step> steps) {
    static Schedule of(long seed) {
        return of(seed, new Dice(seed).steps());
    }

    static Schedule of(long seed, List<Step> steps) {
        return new Schedule(seed, IntStream.rangeClosed(1, steps.size()).boxed().toList(), steps);
    }

    Schedule only(List<Integer> wanted) {
        List<Integer> kept = numbers.stream().filter(wanted::contains).toList();
        return new Schedule(
                seed,
                kept,
                kept.stream().map(number -> steps.get(numbers.indexOf(number))).toList());
    }

    int size() {
        return steps.size();
    }

    /** The twists that directly follow the step at that index. */
    List<Twist> twistsOf(int index) {
        return steps.stream()
                .skip(index + 1L)
                .takeWhile(Twist.class::isInstance)
                .map(Twist.class::cast)
                .toList();
    }

    String story() {
        var lines = new ArrayList<String>();
        for (int i = 0; i < size(); i++) {
            Step step = steps.get(i);
            lines.add(Text.format("%4d. %s%s", numbers.get(i), step instanceof Twist ? "  " : "", step.story()));
        }
        return String.join("\n", lines);
    }
}
