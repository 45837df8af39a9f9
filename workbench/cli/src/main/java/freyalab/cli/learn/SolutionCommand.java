package freyalab.cli.learn;

import freyalab.cli.Names;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import picocli.CommandLine.Command;

@Command(name = "solution", description = "Print the reference as a file that could stand in for yours.")
final class SolutionCommand extends LabCommand {
    @Override
    public Integer call() {
        boolean begun = name.isEmpty() || Names.labs(name).stream().anyMatch(learner.work::started);
        Lab<?> lab = begun ? learner.oneStarted(name) : learner.toWorkOn(name);
        System.out.print(LearnerSource.solution(lab));
        return 0;
    }
}
