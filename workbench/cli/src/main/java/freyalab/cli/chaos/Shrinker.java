package freyalab.cli.chaos;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Leaves steps out of a failing schedule, and makes the rest plainer, for as long as the same invariant breaks. */
final class Shrinker {
    /** Up to this many steps, every selection of them is tried. */
    private static final int EXHAUSTIVE = 8;

    /** A schedule, and the journal of its run, which holds a violation. */
    record Failure(Schedule schedule, Journal journal) {
        Violation violation() {
            return journal.violation().orElseThrow();
        }
    }

    private final Referee referee;
    private Failure best;
    private boolean stuck;

    private Shrinker(Referee referee, Failure failure) {
        this.referee = referee;
        this.best = withoutUnreachedSteps(failure);
        this.stuck = failure.violation().stuck();
    }

    static Failure shrink(Failure failure, Referee referee) throws InterruptedException {
        var shrinker = new Shrinker(referee, failure);
        Schedule before;
        do {
            before = shrinker.best.schedule();
            shrinker.dropStretches();
            shrinker.makePlainer();
            shrinker.tryEverySelection();
        } while (!shrinker.best.schedule().equals(before));
        return shrinker.best;
    }

    private static Failure withoutUnreachedSteps(Failure failure) {
        Schedule schedule = failure.schedule();
        int last = Math.max(1, failure.journal().step());
        int end = last + schedule.twistsOf(last - 1).size();
        return new Failure(schedule.replacing(end, schedule.size(), List.of()), failure.journal());
    }

    /** Long stretches first, side by side; short ones at every place. */
    private void dropStretches() throws InterruptedException {
        for (int length = size() / 2; length > 0; length = length > 4 ? length / 2 : length - 1) {
            int end = size();
            while (end >= length && size() > length) {
                boolean dropped = accept(best.schedule().replacing(end - length, end, List.of()));
                end -= dropped || length > 4 ? length : 1;
            }
        }
    }

    private void makePlainer() throws InterruptedException {
        for (int i = 0; i < size(); i++) {
            Step step = best.schedule().steps().get(i);
            for (Step plainer : step.plainer()) {
                if (!plainer.equals(step) && accept(best.schedule().replacing(i, i + 1, List.of(plainer)))) {
                    break;
                }
            }
        }
    }

    private void tryEverySelection() throws InterruptedException {
        Schedule all = best.schedule();
        if (all.size() > EXHAUSTIVE) {
            return;
        }
        List<Schedule> shortestFirst = IntStream.range(1, (1 << all.size()) - 1)
                .mapToObj(bits -> IntStream.range(0, all.size())
                        .filter(i -> (bits >> i & 1) == 1)
                        .mapToObj(all.steps()::get)
                        .toList())
                .map(steps -> new Schedule(all.seed(), steps))
                .sorted(Comparator.comparing(Schedule::size))
                .toList();
        for (Schedule selection : shortestFirst) {
            if (accept(selection)) {
                return;
            }
        }
    }

    /** Once a run has been stuck, no more are tried: each could cost seconds, and leave a spinning thread behind. */
    private boolean accept(Schedule candidate) throws InterruptedException {
        if (stuck) {
            return false;
        }
        Journal journal = referee.play(candidate);
        stuck = journal.violation().filter(Violation::stuck).isPresent();
        Invariant wanted = best.violation().invariant();
        if (journal.violation().filter(found -> found.invariant() == wanted).isEmpty()) {
            return false;
        }
        best = new Failure(candidate, journal);
        return true;
    }

    private int size() {
        return best.schedule().size();
    }
}
