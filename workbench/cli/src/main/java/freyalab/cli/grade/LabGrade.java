package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One student's marks for one lab.
 *
 * @param facts for the teacher alone, such as that the answer is the published solution
 */
record LabGrade(Scheme scheme, Lab<?> lab, Outcome outcome, List<String> facts) {
    private static final int MAX_CAUSE = 200;

    boolean handedIn() {
        return !(outcome instanceof Outcome.NotHandedIn);
    }

    boolean marked() {
        return outcome instanceof Outcome.Judged || !handedIn();
    }

    /** Present if the rules ran. */
    Optional<Verdict> ran() {
        return outcome instanceof Outcome.Judged judged && judged.verdict() instanceof Verdict.Ran
                ? Optional.of(judged.verdict())
                : Optional.empty();
    }

    List<Mark> marks() {
        List<RuleResult> results = ran().map(Verdict::results)
                .orElseGet(() -> ContractRunner.rules(lab).stream()
                        .map(rule -> new RuleResult(rule, scheme.seed(), Status.NOT_TRIED, explanation()))
                        .toList());
        return results.stream().map(result -> new Mark(scheme, lab, result)).toList();
    }

    int score() {
        return Math.max(0, marks().stream().mapToInt(Mark::score).sum());
    }

    int maxScore() {
        return scheme.maxScore(lab);
    }

    /** Such as {@code 3/5}, or {@code -/5} without a mark. */
    String fraction() {
        return (marked() ? String.valueOf(score()) : "-") + "/" + maxScore();
    }

    /** Why it got this score. It may take several lines. */
    String explanation() {
        if (outcome instanceof Outcome.Judged judged) {
            return judged.verdict() instanceof Verdict.Rejected rejected
                    ? rejected.reason()
                    : judged.verdict().summary();
        }
        if (outcome instanceof Outcome.Unclear unclear) {
            return tr("not marked: %s", unclear.cause());
        }
        return outcome instanceof Outcome.ToolFailed failed
                ? tr("not marked, because the tool failed: %s", failed.cause())
                : tr("not handed in");
    }

    /** The explanation on one line, with what stopped the code. */
    String cause() {
        String line = explanation().lines().limit(2).collect(Collectors.joining(" "));
        return ran().flatMap(LabGrade::whatStoppedIt)
                .map(what -> joined(line, what))
                .orElse(line);
    }

    /** For the teacher. */
    String note() {
        return Text.plain(facts.stream().reduce(cause(), LabGrade::joined));
    }

    private static String joined(String first, String second) {
        return tr("%s; %s", first, second);
    }

    private static Optional<String> whatStoppedIt(Verdict verdict) {
        return verdict.failures().stream()
                .filter(failure -> failure.status() != Status.FAILED)
                .findFirst()
                .map(failure -> Text.shorten(failure.message().replaceAll("\\s+", " "), MAX_CAUSE));
    }
}
