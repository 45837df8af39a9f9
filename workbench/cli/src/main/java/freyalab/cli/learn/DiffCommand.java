package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import freyalab.cli.Style;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.Answer;
import freyalab.kit.work.LearnerSource;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "diff", description = "Compare your file with the reference.")
final class DiffCommand extends LabCommand {
    private static final int CONTEXT_LINES = 3;
    /** The other side of a helper file, as the starter and the reference have none. */
    private static final String NO_FILE = "/dev/null";

    @Option(names = "--starter", description = "Show what you have changed instead, which gives nothing away.")
    boolean starter;

    @Override
    public Integer call() {
        Lab<?> lab = learner.oneStarted(name);
        Answer mine = learner.work.answer(lab);
        if (starter) {
            print("starter", LearnerSource.starter(lab), learner.fileOf(lab), mine.source());
            mine.helpers().forEach((helper, text) -> print(NO_FILE, "", helper, text));
        } else {
            print(learner.fileOf(lab), mine.source(), "reference", LearnerSource.solution(lab));
            mine.helpers().forEach((helper, text) -> print(helper, text, NO_FILE, ""));
        }
        System.err.println("\n" + learner.nextLine());
        return 0;
    }

    private static void print(String fromName, String from, String toName, String to) {
        List<String> fromLines = from.lines().toList();
        var patch = DiffUtils.diff(fromLines, to.lines().toList());
        if (patch.getDeltas().isEmpty()) {
            System.err.println(tr("%s and %s are the same.", fromName, toName));
        }
        for (String line : UnifiedDiffUtils.generateUnifiedDiff(fromName, toName, fromLines, patch, CONTEXT_LINES)) {
            String plain = Text.plain(line);
            System.out.println(
                    switch (line.charAt(0)) {
                        case '-' -> Style.RED.of(plain);
                        case '+' -> Style.GREEN.of(plain);
                        case '@' -> Style.CYAN.of(plain);
                        default -> plain;
                    });
        }
    }
}
