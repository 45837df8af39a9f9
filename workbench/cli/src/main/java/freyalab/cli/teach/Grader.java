package freyalab.cli.teach;

import freyalab.cli.teach.Grade.LabGrade;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.RejectedException;
import java.util.List;

/** Turns verdicts into marks. Whatever is wrong with a submission becomes that submission's feedback. */
record Grader(freyalab.kit.judge.Grader judge, List<Lab<?>> labs, long seed, boolean stretchCounts) {
    Grade grade(Submission submission) {
        return new Grade(
                submission.name(),
                labs.stream().map(lab -> marks(lab, verdict(submission, lab))).toList());
    }

    private Verdict verdict(Submission submission, Lab<?> lab) {
        try {
            return submission
                    .source(lab)
                    .map(source -> judge.grade(lab, Answer.of(source), seed))
                    .orElse(new Verdict.Rejected(Grade.NOT_HANDED_IN));
        } catch (RejectedException unreadable) {
            return Verdict.Rejected.by(unreadable);
        }
    }

    private LabGrade marks(Lab<?> lab, Verdict verdict) {
        if (verdict instanceof Verdict.Rejected rejected) {
            List<RuleResult> untried = ContractRunner.rules(lab).stream()
                    .map(rule -> new RuleResult(rule, seed, Status.NOT_TRIED, rejected.reason()))
                    .toList();
            return marks(lab, rejected.reason().lines().findFirst().orElse(""), untried);
        }
        return marks(lab, verdict.summary(), verdict.results());
    }

    private LabGrade marks(Lab<?> lab, String summary, List<RuleResult> results) {
        return new LabGrade(
                lab.id(),
                summary,
                results.stream()
                        .map(result -> new Mark(
                                lab.id(),
                                result,
                                stretchCounts || !result.rule().stretch()))
                        .toList());
    }
}
