package freyalab.cli.grade;

import freyalab.cli.JunitReport;
import freyalab.cli.JunitReport.Outcome;
import freyalab.kit.contract.RuleResult.Status;
import java.util.List;

/** The marks for a CI server: a suite for each student, and a test case for each rule. */
final class JunitMarks {
    private JunitMarks() {}

    static JunitReport of(Scheme scheme, List<Grade> grades) {
        return new JunitReport(
                scheme.seed(), grades.stream().map(JunitMarks::suite).toList());
    }

    private static JunitReport.Suite suite(Grade grade) {
        return new JunitReport.Suite(
                grade.name(),
                grade.labs().stream()
                        .flatMap(lab -> lab.marks().stream().map(mark -> testCase(lab, mark)))
                        .toList());
    }

    private static JunitReport.Case testCase(LabGrade lab, Mark mark) {
        return new JunitReport.Case(
                mark.lab().id(),
                mark.result().id(),
                outcome(lab, mark),
                mark.result().message(),
                mark.feedback());
    }

    private static Outcome outcome(LabGrade lab, Mark mark) {
        if (mark.passed()) {
            return Outcome.PASSED;
        }
        if (!mark.counts() || mark.result().status() == Status.NOT_RUN) {
            return Outcome.SKIPPED;
        }
        return lab.marked() ? Outcome.FAILURE : Outcome.ERROR;
    }
}
