package freyalab.cli.teach;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.text.Text;

/**
 * One rule's share of a grade.
 *
 * @param counts false for a stretch rule that was not asked for
 */
record Mark(String lab, RuleResult result, boolean counts) {
    boolean passed() {
        return result.status() == Status.PASSED;
    }

    int score() {
        return passed() ? maxScore() : 0;
    }

    /** A rule that cannot run on this system is left out of the maximum. */
    int maxScore() {
        return counts && result.status() != Status.NOT_RUN ? 1 : 0;
    }

    String name() {
        return lab + " " + result.id() + (result.rule().stretch() ? " (stretch)" : "");
    }

    /** The text that the student sees. */
    String feedback() {
        String why = (result.status() == Status.NOT_RUN ? "not run here: " : "") + result.message();
        String printed = passed() || result.output().isEmpty() ? "" : "\nYour code printed:\n" + result.output();
        return Text.plain((result.rule().says() + "\n" + why + printed).strip());
    }
}
