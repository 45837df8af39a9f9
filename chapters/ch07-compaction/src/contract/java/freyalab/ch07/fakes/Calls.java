package freyalab.ch07.fakes;

import freyalab.kit.contract.Choices;
import freyalab.kit.race.Racer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Several calls on one instance of a version. They show state that leaks from one call into another.
 *
 * @param overlapping whether each call has a thread of its own, and all begin before any goes past its pause
 */
public record Calls<I>(List<I> inputs, boolean overlapping) {
    /**
     * One to three inputs. A later one often differs from the one before in one part only, which shows a cache whose
     * key lacks that part.
     */
    public static <I> List<I> related(Choices choices, Supplier<I> fresh, UnaryOperator<I> vary) {
        var inputs = new ArrayList<I>();
        choices.list(1, 3, () -> {
            boolean varies = choices.oneIn(2) && !inputs.isEmpty();
            return inputs.add(varies ? vary.apply(inputs.get(inputs.size() - 1)) : fresh.get());
        });
        return inputs;
    }

    /** @param call is given an input, and a pause for one of its fakes to run */
    public <O> List<O> run(BiFunction<I, Runnable, O> call) {
        if (!overlapping) {
            return inputs.stream().map(input -> call.apply(input, () -> {})).toList();
        }
        var results = new AtomicReferenceArray<O>(inputs.size());
        var racers = new ArrayList<Racer>();
        for (int i = 0; i < inputs.size(); i++) {
            int index = i;
            racers.add(Racer.pausing(pause -> results.set(index, call.apply(inputs.get(index), pause))));
        }
        Racer.finishAll(racers.toArray(Racer[]::new));
        return IntStream.range(0, inputs.size()).mapToObj(results::get).toList();
    }

    /** The start of a message about one of the calls. Empty if there is only one. */
    public String label(int index) {
        String kind = overlapping ? "overlapping calls" : "calls";
        return inputs.size() == 1
                ? ""
                : "call " + (index + 1) + " of " + inputs.size() + " " + kind + " on one instance: ";
    }

    @Override
    public String toString() {
        return inputs.size() == 1 ? inputs.get(0).toString() : inputs.toString();
    }
}
