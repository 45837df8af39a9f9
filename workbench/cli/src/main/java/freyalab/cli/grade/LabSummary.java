package freyalab.cli.grade;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * How a class did on one lab.
 *
 * @param ran the verdicts of the students whose code ran
 */
record LabSummary(Scheme scheme, Lab<?> lab, int students, long handedIn, List<Verdict> ran) {
    /** @param misconception the near miss whose failures are most like these students'; empty if the starter's are */
    record FailedRule(Rule rule, int students, Optional<Lab.NearMiss<?>> misconception) {}

    static LabSummary of(Scheme scheme, Lab<?> lab, List<Grade> grades) {
        List<LabGrade> all = grades.stream()
                .flatMap(grade -> grade.labs().stream())
                .filter(grade -> grade.lab().equals(lab))
                .toList();
        return new LabSummary(
                scheme,
                lab,
                all.size(),
                all.stream().filter(LabGrade::handedIn).count(),
                all.stream().flatMap(grade -> grade.ran().stream()).toList());
    }

    long passed() {
        return ran.stream().filter(Verdict::passed).count();
    }

    /** The rules that count and that someone failed, the most often failed first. */
    List<FailedRule> failedRules() {
        List<Set<String>> failures = ran.stream().map(LabSummary::failedIn).toList();
        return ContractRunner.rules(lab).stream()
                .filter(scheme::counts)
                .map(rule -> failed(
                        rule,
                        failures.stream().filter(ids -> ids.contains(rule.id())).toList()))
                .filter(rule -> rule.students() > 0)
                .sorted(Comparator.comparing(FailedRule::students).reversed())
                .toList();
    }

    private static Set<String> failedIn(Verdict verdict) {
        return verdict.failures().stream().map(RuleResult::id).collect(Collectors.toSet());
    }

    private FailedRule failed(Rule rule, List<Set<String>> failures) {
        ToDoubleFunction<Set<String>> fit = breaks ->
                failures.stream().mapToDouble(failed -> overlap(failed, breaks)).sum();
        Set<String> starter = lab.symptoms().keySet();
        double toBeat = starter.contains(rule.id()) ? fit.applyAsDouble(starter) : 0;
        Optional<Lab.NearMiss<?>> closest = lab.nearMisses().stream()
                .filter(miss -> miss.breaks().contains(rule.id()) && fit.applyAsDouble(miss.breaks()) > toBeat)
                .<Lab.NearMiss<?>>map(miss -> miss)
                .max(Comparator.comparingDouble(miss -> fit.applyAsDouble(miss.breaks())));
        return new FailedRule(rule, failures.size(), closest);
    }

    /** From 0 for no rule in common, to 1 for the same rules. */
    private static double overlap(Set<String> one, Set<String> other) {
        var either = new HashSet<>(one);
        either.addAll(other);
        return (double) (one.size() + other.size() - either.size()) / either.size();
    }
}
