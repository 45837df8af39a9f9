package freyalab.cli.chaos;

import freyalab.cli.chaos.Shrinker.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The parts that a failure needs, found by swapping parts back to the reference.
 *
 * @param culprits empty unless the finding is {@code PARTS}
 * @param failure the failure, with no more parts than the culprits where that could be tried
 */
record Blame(Finding finding, List<PartUnderTest> culprits, Failure failure) {
    enum Finding {
        PARTS,
        /** It fails with no part swapped in. */
        REFERENCE,
        /** The same seed and parts did not fail a second time. */
        DOES_NOT_REPEAT
    }

    static Blame of(Failure failure, List<PartUnderTest> parts, ScheduleRunner runner) throws InterruptedException {
        if (parts.isEmpty()) {
            return new Blame(Finding.REFERENCE, List.of(), failure);
        }
        return failure.violation().stuck() ? ofHang(failure, parts, runner) : oneAtATime(failure, parts, runner);
    }

    /** A part stays out if the same invariant still breaks without it. So each one that is left is needed. */
    private static Blame oneAtATime(Failure failure, List<PartUnderTest> parts, ScheduleRunner runner)
            throws InterruptedException {
        Optional<Failure> ofTheReference = repeat(failure, List.of(), runner);
        if (ofTheReference.isPresent()) {
            return new Blame(Finding.REFERENCE, List.of(), ofTheReference.get());
        }
        if (repeat(failure, parts, runner).isEmpty()) {
            return new Blame(Finding.DOES_NOT_REPEAT, List.of(), failure);
        }
        List<PartUnderTest> needed = parts;
        Failure smallest = failure;
        int before;
        do {
            before = needed.size();
            for (PartUnderTest part : needed) {
                List<PartUnderTest> others =
                        needed.stream().filter(other -> !other.equals(part)).toList();
                Optional<Failure> again = others.isEmpty() ? Optional.empty() : repeat(failure, others, runner);
                if (again.isPresent()) {
                    needed = others;
                    smallest = again.get();
                }
            }
        } while (needed.size() < before);
        return new Blame(Finding.PARTS, needed, smallest);
    }

    private static Optional<Failure> repeat(Failure failure, List<PartUnderTest> parts, ScheduleRunner runner)
            throws InterruptedException {
        RunLog log = runner.with(PartUnderTest.fillingAll(parts)).run(failure.schedule());
        return log.violation()
                .filter(found -> found.invariant() == failure.violation().invariant() && !found.stuck())
                .map(found -> new Failure(failure.schedule(), log));
    }

    /**
     * Each run that hangs costs seconds, so the part at the top of the stack is swapped back first. If the run still
     * hangs, a binary search finds how many parts must go, and the last of those is at fault.
     */
    private static Blame ofHang(Failure failure, List<PartUnderTest> parts, ScheduleRunner runner)
            throws InterruptedException {
        var suspects = new ArrayList<>(parts);
        suspects.sort(
                Comparator.comparingInt(part -> depth(part, failure.violation().stack())));
        int hangsWithout = 0;
        int endsWithout = suspects.size() + 1;
        for (int without = 1; endsWithout - hangsWithout > 1; without = (hangsWithout + endsWithout) / 2) {
            RunLog log = runner.with(PartUnderTest.fillingAll(suspects.subList(without, suspects.size())))
                    .run(failure.schedule());
            if (log.violation().filter(Violation::stuck).isPresent()) {
                hangsWithout = without;
            } else {
                endsWithout = without;
            }
        }
        return endsWithout > suspects.size()
                ? new Blame(Finding.REFERENCE, List.of(), failure)
                : new Blame(Finding.PARTS, List.of(suspects.get(endsWithout - 1)), failure);
    }

    private static int depth(PartUnderTest part, List<StackTraceElement> stack) {
        return IntStream.range(0, stack.size())
                .filter(i -> part.owns(stack.get(i)))
                .findFirst()
                .orElse(stack.size());
    }
}
