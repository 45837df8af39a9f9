package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import freyalab.cli.share.Block;
import freyalab.cli.share.Field;
import freyalab.cli.share.PageFile;
import freyalab.cli.share.RunPage;
import freyalab.cli.share.Section;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Run a lab's rules against your file.")
final class CheckCommand extends LabCommand {
    @Option(names = "--seed", paramLabel = "N", description = "Try this seed's inputs first.")
    Optional<Long> seed = Optional.empty();

    @Option(names = "--all", description = "Check every lab that you have started.")
    boolean all;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write a page for your teacher, with your run beside the reference's.")
    Optional<Path> html = Optional.empty();

    @Override
    public Integer call() {
        if (all && !name.isEmpty()) {
            throw new UsageException(tr("give --all or a lab's name, not both"));
        }
        Optional<PageFile> page = html.map(PageFile::new);
        Optional<Lab<?>> current = learner.current();
        var checked = new ArrayList<Feedback>();
        var sections = new ArrayList<Section>();
        try (var judge = new Judge()) {
            for (Lab<?> lab : all ? learner.allStarted() : learner.started(name)) {
                Feedback feedback = learner.check(lab, judge, seed);
                checked.add(feedback);
                System.out.println(
                        all && feedback.verdict().passed()
                                ? VerdictView.oneLine(feedback)
                                : VerdictView.of(feedback, learner.fileOf(lab)) + "\n");
                if (page.isPresent() && LabSection.isNeededFor(feedback.verdict())) {
                    sections.add(LabSection.of(lab, learner.work, feedback.verdict(), judge));
                }
            }
        }
        if (all && checked.stream().anyMatch(feedback -> feedback.verdict().complete())) {
            current.ifPresent(learner.progress::makeCurrent);
        }
        page.ifPresent(file -> file.write(page(checked, sections)));
        if (page.isEmpty()
                && !where(checked, verdict -> verdict.complete() && !verdict.passed())
                        .isEmpty()) {
            System.out.println(Style.DIM.of(tr("To show this to a teacher, add --html check.html")));
        }
        return conclude(learner, checked);
    }

    /** A pass gets a page too, so that the page of an earlier failure is not left behind. */
    private static RunPage page(List<Feedback> checked, List<Section> sections) {
        List<Field> verdicts = checked.stream()
                .map(feedback -> Field.of(
                        feedback.lab().id(), HostPaths.hide(feedback.verdict().summary())))
                .toList();
        String title = checked.size() == 1
                ? tr("Check of %s", checked.get(0).lab().id())
                : tr("Check of %d labs", checked.size());
        return new RunPage(title, List.of(new Block.Facts(verdicts)), sections);
    }

    /** Says what comes next, and returns the exit code. */
    static int conclude(Learner learner, List<Feedback> checked) {
        List<Feedback> failed = where(checked, verdict -> verdict.complete() && !verdict.passed());
        List<Feedback> unjudged = where(checked, verdict -> !verdict.complete());
        if (checked.size() > 1 && !failed.isEmpty()) {
            System.out.println(tr("These labs fail: %s", names(failed)));
        }
        if (!failed.isEmpty()) {
            Feedback first = failed.get(0);
            learner.progress.makeCurrent(first.lab());
            String file = learner.fileOf(first.lab());
            System.out.println(
                    first.verdict() instanceof Verdict.Ran
                            ? tr("Next: edit %s, then ./lab check (stuck? ./lab hint)", file)
                            : tr("Next: edit %s, then ./lab check", file));
        }
        if (!unjudged.isEmpty()) {
            throw new UsageException(tr("no verdict for %s, as a core rule cannot run here", names(unjudged)));
        }
        if (!failed.isEmpty()) {
            return 1;
        }
        if (LearnerSource.hasSolution(checked.get(0).lab())) {
            System.out.println(tr("Compare yours with the reference: ./lab diff"));
        }
        System.out.println(learner.nextLine());
        return 0;
    }

    private static List<Feedback> where(List<Feedback> checked, Predicate<Verdict> wanted) {
        return checked.stream()
                .filter(feedback -> wanted.test(feedback.verdict()))
                .toList();
    }

    private static String names(List<Feedback> checked) {
        return checked.stream().map(feedback -> feedback.lab().name()).collect(Collectors.joining(", "));
    }
}
