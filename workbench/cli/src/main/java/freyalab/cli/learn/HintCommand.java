package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.work.LearnerSource;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "hint", description = "Give a hint for the rule that fails, one level deeper each time.")
final class HintCommand extends LabCommand {
    @Override
    public Integer call() {
        Lab<?> lab = learner.oneStarted(name);
        try (var judge = new Judge()) {
            Feedback feedback = learner.check(lab, judge);
            if (!feedback.verdict().complete()) {
                System.out.println(VerdictView.of(feedback, learner.fileOf(lab)));
                return 2;
            }
            System.out.println(advice(feedback));
            return 0;
        }
    }

    private String advice(Feedback feedback) {
        String file = learner.fileOf(feedback.lab());
        if (feedback.verdict() instanceof Verdict.Rejected) {
            return VerdictView.of(feedback, file) + "\n\n"
                    + tr("Next: mend that first, or go back to the start with ./lab reset");
        }
        Optional<RuleResult> firstBroken = feedback.firstBroken();
        if (firstBroken.isEmpty()) {
            return tr(
                            "No rule of %s fails, so there is no hint to give.",
                            feedback.lab().id()) + "\n" + learner.nextLine();
        }
        feedback.revealHint();
        var advice = new StringBuilder(VerdictView.failure(feedback.lab(), firstBroken.get())).append("\n\n");
        feedback.traps().forEach(trap -> advice.append(tr("A known trap fails the same rules: %s", trap) + "\n"));
        feedback.hints().forEach(hint -> advice.append(hint).append('\n'));
        return advice + "\n" + nextLine(feedback, file);
    }

    private static String nextLine(Feedback feedback, String file) {
        if (feedback.hasMoreHints()) {
            return tr("Next: edit %s (./lab hint again goes deeper)", file);
        }
        return LearnerSource.hasSolution(feedback.lab())
                ? tr("Next: edit %s (still stuck? ./lab diff shows the answer)", file)
                : tr("Next: edit %s (still stuck? read %s again)", file, LabText.lesson(feedback.lab()));
    }
}
