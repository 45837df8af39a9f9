package freyalab.cli.chaos;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Leaves steps out of a failing schedule for as long as the same invariant still breaks. */
final class Shrinker {
    /** Up to this many steps, every selection of them is tried. */
    static final int EXHAUSTIVE = 8;

    /** A schedule, and the journal of its run, which holds a violation. */
    record Failure(Schedule schedule, Journal journal) {
        Violation violation() {
            return journal.violation().orElseThrow();
        }
    }

    private final Referee referee;
    private Failure best;

    private Shrinker(Referee referee, Failure failure) {
        this.referee = referee;
        this.best = failure;
    }

    static Failure shrink(Failure failure, Referee referee) throws InterruptedException {
        var shrinker = new Shrinker(referee, failure);
        if (failure.violation().stuck()) {
            shrinker.cutShortWithoutRunning();
            return shrinker.best;
        }
        for (int before = Integer.MAX_VALUE; shrinker.size() < before; ) {
            before = shrinker.size();
            shrinker.dropStretches();
        }
        if (shrinker.size() <= EXHAUSTIVE) {
            shrinker.tryEverySelection();
        }
        return shrinker.best;
    }

    /** Each try would cost the whole patience and leave a thread behind, so only the steps never reached go. */
    private void cutShortWithoutRunning() {
        Schedule schedule = best.schedule();
        int stuckAt = Math.max(0, schedule.numbers().indexOf(best.journal().step()));
        int end = stuckAt + 1 + schedule.twistsOf(stuckAt).size();
        best = new Failure(schedule.only(schedule.numbers().subList(0, end)), best.journal());
    }

    private void dropStretches() throws InterruptedException {
        for (int length = size() / 2; length > 0; length = length > 4 ? length / 2 : length - 1) {
            for (int end = size(); end >= length && size() > length; ) {
                var kept = new ArrayList<>(best.schedule().numbers());
                kept.subList(end - length, end).clear();
                end -= accept(kept) || length > 4 ? length : 1;
            }
        }
    }

    private void tryEverySelection() throws InterruptedException {
        List<Integer> numbers = best.schedule().numbers();
        List<List<Integer>> shortestFirst = IntStream.range(1, (1 << numbers.size()) - 1)
                .mapToObj(bits -> IntStream.range(0, numbers.size())
                        .filter(i -> (bits >> i & 1) == 1)
                        .mapToObj(numbers::get)
                        .toList())
                .sorted(Comparator.comparing(List::size))
                .toList();
        for (List<Integer> selection : shortestFirst) {
            if (accept(selection)) {
                return;
            }
        }
    }

    private boolean accept(List<Integer> numbers) throws InterruptedException {
        Schedule shorter = best.schedule().only(numbers);
        Journal journal = referee.play(shorter);
        Optional<Violation> same = journal.violation()
                .filter(found -> found.invariant() == best.violation().invariant() && !found.stuck());
        same.ifPresent(found -> best = new Failure(shorter, journal));
        return same.isPresent();
    }

    private int size() {
        return best.schedule().size();
    }
}
