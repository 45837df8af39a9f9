package freyalab.cli.learn;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "hint", description = "Give a hint for the rule that fails, one level deeper each time.")
final class HintCommand extends LabCommand {
    @Override
    public Integer call() {
        Lab<?> lab = learner.oneStarted(name);
        try (var judge = new Judge()) {
            System.out.println(advice(learner.check(lab, judge)));
        }
        return 0;
    }

    private String advice(Feedback feedback) {
        String file = learner.fileOf(feedback.lab());
        if (feedback.verdict() instanceof Verdict.Rejected) {
            return VerdictView.of(feedback, file)
                    + "\n\nNext: mend that first, or go back to the start with ./lab reset";
        }
        Optional<RuleResult> firstBroken = feedback.firstBroken();
        if (firstBroken.isEmpty()) {
            return "No rule of " + feedback.lab().id() + " fails, so there is no hint to give.\nNext: "
                    + learner.nextStep();
        }
        feedback.revealHint();
        var advice = new StringBuilder(VerdictView.failure(feedback.lab(), firstBroken.get())).append("\n\n");
        feedback.traps().forEach(trap -> advice.append("A known trap fails the same rules: " + trap + "\n"));
        feedback.hints().forEach(hint -> advice.append(hint).append('\n'));
        return advice + "\nNext: edit " + file
                + (feedback.hasMoreHints()
                        ? " (./lab hint again goes deeper)"
                        : " (still stuck? ./lab diff shows the answer)");
    }
}
