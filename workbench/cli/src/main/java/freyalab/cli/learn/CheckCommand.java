package freyalab.cli.learn;

import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import java.util.ArrayList;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Run a lab's rules against your file.")
final class CheckCommand extends LabCommand {
    @Option(names = "--seed", paramLabel = "N", description = "Try this seed's inputs first.")
    Optional<Long> seed = Optional.empty();

    @Override
    public Integer call() {
        var failed = new ArrayList<Feedback>();
        try (var judge = new Judge()) {
            for (Lab<?> lab : learner.started(name)) {
                Feedback feedback = learner.check(lab, judge, seed);
                System.out.println(VerdictView.of(feedback, learner.fileOf(lab)) + "\n");
                if (!feedback.verdict().passed()) {
                    failed.add(feedback);
                }
            }
        }
        if (failed.isEmpty()) {
            System.out.println("Compare yours with the reference: ./lab diff\nNext: " + learner.nextStep());
            return 0;
        }
        Feedback first = failed.get(0);
        learner.progress.makeCurrent(first.lab());
        System.out.println("Next: edit " + learner.fileOf(first.lab()) + ", then ./lab check"
                + (first.verdict() instanceof Verdict.Ran ? " (stuck? ./lab hint)" : ""));
        return 1;
    }
}
