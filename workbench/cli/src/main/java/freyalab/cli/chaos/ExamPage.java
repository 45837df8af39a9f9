package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.share.Block;
import freyalab.cli.share.Field;
import freyalab.cli.share.RunPage;
import freyalab.cli.share.Section;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The page of {@code chaos --html}: each run that failed, beside the reference's run of the same steps. */
final class ExamPage {
    private final Work work;
    private final ContractCheck contracts;
    private final String replayOptions;
    private final List<Section> sections = new ArrayList<>();

    ExamPage(Work work, ContractCheck contracts, String replayOptions) {
        this.work = work;
        this.contracts = contracts;
        this.replayOptions = replayOptions;
    }

    /** @param summary the command's own lines about the parts and the result */
    RunPage of(List<String> summary, Submission submission, Exam.Result result, List<Lab<?>> failedContracts)
            throws IOException, InterruptedException {
        try (var reference = new ScheduleRunner(unchanged -> unchanged)) {
            for (Blame blame : editedFirst(result.broken())) {
                sections.add(section(blame, reference.run(blame.failure().schedule())));
            }
        }
        result.slow()
                .forEach(slow -> sections.add(
                        new Section(tr("Too slow: %s", slow.part()), List.of(new Block.Paragraph(slow.evidence())))));
        var labs = new ArrayList<Lab<?>>(submission.rejected().keySet());
        result.atFault().stream().filter(PartUnderTest::isMine).forEach(part -> labs.add(part.lab));
        labs.addAll(failedContracts);
        labs.forEach(lab -> sections.add(contracts.section(lab)));
        return new RunPage(
                tr("The whole agent under faults"),
                summary.stream().<Block>map(Block.Paragraph::new).toList(),
                sections);
    }

    /** A starter that the learner has not touched is not what they are asking about. */
    private List<Blame> editedFirst(List<Blame> findings) {
        return findings.stream()
                .sorted(Comparator.comparing(this::isOfAStarter))
                .toList();
    }

    private boolean isOfAStarter(Blame blame) {
        return !blame.culprits().isEmpty()
                && blame.culprits().stream()
                        .allMatch(part -> part.isMine()
                                && work.answer(part.lab).source().equals(LearnerSource.starter(part.lab)));
    }

    private Section section(Blame blame, RunLog reference) {
        Violation violation = blame.failure().violation();
        Schedule schedule = blame.failure().schedule();
        String name = blame.culprits().isEmpty()
                ? tr("The run that failed")
                : tr("With %s", PartUnderTest.describe(blame.culprits(), tr(" and ")));
        return new Section(
                tr("Broken: %s", violation.invariant().description()),
                List.of(
                        new Block.Paragraph(violation.evidence()),
                        new Block.Paragraph(FindingPrinter.verdict(blame)
                                + (isOfAStarter(blame) ? " " + tr("That file is still the unchanged starter.") : "")),
                        new Block.Facts(List.of(Field.of(
                                tr("The steps of seed %d:", schedule.seed()),
                                schedule.description().stripIndent()))),
                        new Block.Paragraph(FindingPrinter.replay(schedule, replayOptions)),
                        new Block.Paragraph(
                                tr(
                                        "The first difference may be harmless. The run ends where the invariant broke. The scripted replies are unique words, so that the checks can follow them. Each whole run ends with a restart.")),
                        new Block.Comparison(
                                name, blame.failure().log().recording.entries(), reference.recording.entries())));
    }
}
