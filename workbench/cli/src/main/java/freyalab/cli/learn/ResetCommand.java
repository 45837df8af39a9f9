package freyalab.cli.learn;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(name = "reset", description = "Go back to the naive version, keeping yours as a backup.")
final class ResetCommand extends LabCommand {
    @Override
    public Integer call() throws IOException {
        Lab<?> lab = learner.oneStarted(name);
        Path backup = new WorkFiles(learner.work).reset(lab);
        learner.progress.makeCurrent(lab);
        ContractRunner.rules(lab).forEach(rule -> learner.progress.recordHints(lab, rule.id(), 0));
        System.out.println(lab.id() + " is the naive version again. Yours is kept as " + Learner.shown(backup));
        System.out.println("Next: " + learner.nextStep());
        return 0;
    }
}
