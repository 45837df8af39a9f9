package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.share.Block;
import freyalab.cli.share.Entry;
import freyalab.cli.share.Field;
import freyalab.cli.share.Section;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Judge;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.text.Text;
import freyalab.kit.work.Answer;
import freyalab.kit.work.Progress;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One lab on the page that a learner sends to a teacher. It has all that the teacher needs in order to help. */
public final class LabSection {
    /** Later failures mostly follow from the first ones, and each comparison takes two more runs. */
    private static final int MAX_COMPARISONS = 3;

    private LabSection() {}

    static boolean isNeededFor(Verdict verdict) {
        return !verdict.passed() || !verdict.failures().isEmpty();
    }

    /** The judge runs the first failed rules again, to record them. */
    public static Section of(Lab<?> lab, Work work, Verdict verdict, Judge judge) {
        var blocks = new ArrayList<Block>();
        blocks.add(overview(new Feedback(lab, verdict, false, new Progress(work))));
        if (verdict instanceof Verdict.Rejected rejected) {
            blocks.add(new Block.Run(List.of(
                    Entry.of(Entry.Kind.FAILURE, tr("Why no rule ran")).with("", HostPaths.hide(rejected.reason())),
                    new Entry(Entry.Kind.REQUEST, tr("Your code"), "", source(lab, work, false)))));
        } else {
            blocks.add(new Block.Facts(source(lab, work, true)));
            blocks.add(new Block.Heading(tr("The rules")));
            blocks.add(rules(lab, verdict));
        }
        List<RuleResult> failures = verdict.failures();
        for (int i = 0; i < failures.size(); i++) {
            RuleResult failure = failures.get(i);
            blocks.addAll(failure(lab, failure));
            if (i < MAX_COMPARISONS) {
                answer(lab, work)
                        .ifPresent(answer ->
                                blocks.addAll(ComparisonBlocks.of(judge.compare(lab, answer, failure), failure)));
            } else {
                blocks.add(new Block.Paragraph(tr("Only the first %d failures are recorded.", MAX_COMPARISONS)));
            }
        }
        return new Section(lab.id() + ": " + LabText.of(lab).title(), blocks);
    }

    /** The lab's file and its helpers. Empty if they cannot be read, which the verdict then says. */
    private static List<Field> source(Lab<?> lab, Work work, boolean folded) {
        var files = new ArrayList<Field>();
        answer(lab, work).ifPresent(answer -> {
            files.add(numbered(lab.learnerSimpleName() + ".java", answer.source(), folded));
            answer.helpers().forEach((name, text) -> files.add(numbered(name, text, folded)));
        });
        return files;
    }

    private static Optional<Answer> answer(Lab<?> lab, Work work) {
        try {
            return Optional.of(work.answer(lab));
        } catch (RejectedException unreadable) {
            return Optional.empty();
        }
    }

    /** A failure names a line by its number. */
    private static Field numbered(String name, String source, boolean folded) {
        List<String> lines = HostPaths.hide(source).lines().toList();
        return new Field(
                name,
                List.of(IntStream.range(0, lines.size())
                        .mapToObj(i -> Text.format("%3d  %s", i + 1, lines.get(i)))
                        .collect(Collectors.joining("\n"))),
                folded);
    }

    private static Block overview(Feedback feedback) {
        var facts = new ArrayList<>(
                List.of(Field.of(tr("Task"), LabText.of(feedback.lab()).task().replace('\n', ' '))));
        feedback.traps().forEach(trap -> facts.add(Field.of(tr("A known trap with the same failures"), trap)));
        return new Block.Facts(facts);
    }

    private static Block rules(Lab<?> lab, Verdict verdict) {
        return new Block.Run(verdict.results().stream()
                .map(result -> mark(result).withNote(HostPaths.hide(VerdictView.sentence(result, LabText.of(lab)))))
                .toList());
    }

    private static Entry mark(RuleResult result) {
        return switch (result.status()) {
            case PASSED -> Entry.of(Entry.Kind.REPLY, "✓ " + tr("pass") + " " + result.id());
            case FAILED, CRASHED, TIMED_OUT -> Entry.of(Entry.Kind.FAILURE, "✗ " + tr("FAIL") + " " + result.id());
            case NOT_RUN, NOT_TRIED -> Entry.of(Entry.Kind.REQUEST, "- " + result.id());
        };
    }

    private static List<Block> failure(Lab<?> lab, RuleResult result) {
        Entry found = Entry.of(Entry.Kind.FAILURE, tr("What the rule found"))
                .with("", HostPaths.hide(result.message()))
                .with(tr("Your code printed"), HostPaths.hide(result.output()))
                .with(tr("Repeat it"), Text.format("./lab check %s --seed %d", lab.name(), result.seed()));
        return List.of(
                new Block.Heading(result.id() + ": " + VerdictView.sentence(result, LabText.of(lab))),
                new Block.Run(List.of(found)));
    }
}
