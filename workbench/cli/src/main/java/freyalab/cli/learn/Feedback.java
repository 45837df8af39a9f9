package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Hints;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.work.Progress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a learner is told about a verdict: the rule to fix first, the known traps that match, and the hints.
 *
 * @param passedBefore whether the same text passed the check before this one
 */
record Feedback(Lab<?> lab, Verdict verdict, boolean passedBefore, Progress progress) {
    /** Core rules come before stretch rules. Empty if there is no verdict. */
    Optional<RuleResult> firstBroken() {
        return verdict.complete() ? verdict.failures().stream().findFirst() : Optional.empty();
    }

    /** The traps of the near misses that break the same rules, or else the same core rules. */
    List<String> traps() {
        if (verdict.results().stream().anyMatch(result -> result.broken() && result.status() != Status.FAILED)) {
            return List.of();
        }
        List<String> exact = trapsMatching(result -> true);
        return exact.isEmpty() ? trapsMatching(result -> !result.rule().stretch()) : exact;
    }

    private List<String> trapsMatching(Predicate<RuleResult> counts) {
        Set<String> broken = ids(counts.and(RuleResult::broken));
        Predicate<Set<String>> matches = breaks -> broken.equals(ids(counts.and(r -> breaks.contains(r.id()))));
        // If it fails exactly as the starter does, the learner has made no new mistake yet.
        if (broken.isEmpty() || matches.test(lab.symptoms().keySet())) {
            return List.of();
        }
        return lab.nearMisses().stream()
                .filter(miss -> matches.test(miss.breaks()))
                .map(LabText.of(lab)::trap)
                .toList();
    }

    private Set<String> ids(Predicate<RuleResult> wanted) {
        return verdict.results().stream().filter(wanted).map(RuleResult::id).collect(Collectors.toSet());
    }

    /** Reveals the next hint for the first broken rule. */
    void revealHint() {
        firstBroken()
                .map(RuleResult::id)
                .ifPresent(rule ->
                        progress.recordHints(lab, rule, Math.min(Hints.LEVELS, progress.hintsShown(lab, rule) + 1)));
    }

    boolean hasMoreHints() {
        return firstBroken()
                .filter(result -> progress.hintsShown(lab, result.id()) < Hints.LEVELS)
                .isPresent();
    }

    /** The hints revealed so far for the first broken rule. */
    List<String> hints() {
        return firstBroken()
                .map(result -> hints(result.id(), progress.hintsShown(lab, result.id())))
                .orElse(List.of());
    }

    List<String> hints(String rule, int levels) {
        List<String> all = Hints.of(lab).getOrDefault(rule, List.of());
        return IntStream.range(0, Math.min(levels, all.size()))
                .mapToObj(i -> Style.CYAN.of(tr("Hint %d of %d: ", i + 1, all.size())) + all.get(i))
                .toList();
    }
}
