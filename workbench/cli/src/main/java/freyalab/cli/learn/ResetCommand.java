package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(name = "reset", description = "Go back to the naive version, keeping yours as a backup.")
final class ResetCommand extends LabCommand {
    @Override
    public Integer call() throws IOException {
        Lab<?> lab = learner.oneStarted(name);
        Set<String> helpers = helpersOf(lab);
        Path backup = new WorkFiles(learner.work).reset(lab);
        learner.progress.makeCurrent(lab);
        ContractRunner.rules(lab).forEach(rule -> learner.progress.recordHints(lab, rule.id(), 0));
        System.out.println(tr("%s is the naive version again. Yours is kept as %s", lab.id(), Learner.shown(backup)));
        if (!helpers.isEmpty()) {
            System.out.println(tr(
                    "Your helper files stay where they are, and count again when you use them: %s",
                    Text.plain(String.join(", ", helpers))));
        }
        System.out.println(learner.nextLine());
        return 0;
    }

    private Set<String> helpersOf(Lab<?> lab) {
        try {
            return learner.work.answer(lab).helpers().keySet();
        } catch (RejectedException unreadable) {
            // A file that cannot be read is a good reason to reset.
            return Set.of();
        }
    }
}
