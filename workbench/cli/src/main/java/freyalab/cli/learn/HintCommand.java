package freyalab.cli.learn;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "hint", description = "Give a hint for the rule that fails, one level deeper each time.")
public final class HintCommand extends LabCommand {
    @Override
    public Integer call() {
        Lab<?> lab = learner.oneStarted(name);
        try (var judge = new Judge()) {
            System.out.println(advice(new Coach(lab, learner.check(lab, judge), learner.progress)));
        }
        return 0;
    }

    private String advice(Coach coach) {
        String file = learner.fileOf(coach.lab());
        if (coach.verdict() instanceof Verdict.Rejected) {
            return VerdictView.of(coach, file) + "\n\nNext: mend that first, or go back to the start with ./lab reset";
        }
        Optional<RuleResult> focus = coach.focus();
        if (focus.isEmpty()) {
            return "No rule of " + coach.lab().id() + " fails, so there is no hint to give.\nNext: "
                    + learner.nextStep();
        }
        coach.revealHint();
        var advice = new StringBuilder(VerdictView.failure(focus.get())).append("\n\n");
        coach.traps().forEach(trap -> advice.append("A known trap fails the same rules: " + trap + "\n"));
        coach.hints().forEach(hint -> advice.append(hint).append('\n'));
        return advice + "\nNext: edit " + file
                + (coach.hasMoreHints()
                        ? " (./lab hint again goes deeper)"
                        : " (still stuck? ./lab diff shows the answer)");
    }
}
