package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.share.Block;
import freyalab.cli.share.Field;
import freyalab.cli.share.RunPage;
import freyalab.cli.share.Section;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The page of {@code chaos --html}: each run that failed, beside the reference's run of the same steps. */
final class ExamPage {
    private final ContractCheck contracts;
    private final String replayOptions;
    private final List<Section> sections = new ArrayList<>();

    ExamPage(ContractCheck contracts, String replayOptions) {
        this.contracts = contracts;
        this.replayOptions = replayOptions;
    }

    /** @param summary the command's own lines about the parts and the result */
    RunPage of(List<String> summary, Submission submission, Exam.Result result, List<Lab<?>> failedContracts)
            throws IOException, InterruptedException {
        try (var reference = new ScheduleRunner(unchanged -> unchanged)) {
            for (Blame blame : result.broken()) {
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
                        new Block.Paragraph(FindingPrinter.verdict(blame)),
                        new Block.Facts(List.of(Field.of(
                                tr("The steps of seed %d:", schedule.seed()),
                                schedule.description().stripIndent()))),
                        new Block.Paragraph(FindingPrinter.replay(schedule, replayOptions)),
                        new Block.Paragraph(
                                tr("The first difference may be harmless. The run ends where the invariant broke.")),
                        new Block.Comparison(
                                name, blame.failure().log().recording.entries(), reference.recording.entries())));
    }
}
