package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.text.Text;

/** One rule's share of a lab's score. */
record Mark(Scheme scheme, Lab<?> lab, RuleResult result) {
    boolean passed() {
        return result.status() == Status.PASSED;
    }

    boolean counts() {
        return scheme.counts(result.rule());
    }

    int maxScore() {
        return scheme.points(lab, result.rule());
    }

    /** It is -1 for breaking a rule that the starter kept. */
    int score() {
        boolean broke = counts() && result.broken() && result.status() != Status.NOT_TRIED;
        return passed() ? maxScore() : broke ? maxScore() - 1 : 0;
    }

    String name() {
        return result.rule().stretch() ? tr("%s (stretch)", result.id()) : result.id();
    }

    /** The text that the student sees. */
    String feedback() {
        var text = new StringBuilder(
                LabText.of(lab).rule(result.id(), result.rule().says()));
        if (score() < 0) {
            text.append('\n').append(tr("The starter kept this rule, so breaking it costs a point."));
        }
        text.append('\n')
                .append(
                        result.status() == Status.NOT_RUN
                                ? tr("not run here: %s", result.message())
                                : result.message());
        if (!passed() && !result.output().isEmpty()) {
            text.append('\n').append(tr("Your code printed:")).append('\n').append(result.output());
        }
        return Text.plain(text.toString().strip());
    }
}
