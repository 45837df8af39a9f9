package freyalab.ch07;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch07.compactionrace.CompactionRaceLab;
import freyalab.ch07.idletoolboxes.IdleToolboxesLab;
import freyalab.ch07.safecut.SafeCutLab;
import freyalab.ch07.summaryloop.SummaryLoopLab;
import freyalab.ch07.windowbudget.WindowBudgetLab;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.proof.Proof;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SeedsIT {
    @Test
    void theRaceHasTheSameVerdictAHundredTimesInAHundred() {
        var lab = CompactionRaceLab.LAB;
        assertThat(LongStream.range(0, 100)).allSatisfy(seed -> {
            assertThat(ContractRunner.run(lab, lab.reference(), seed)).noneMatch(RuleResult::broken);
            assertThat(ContractRunner.run(lab, lab.naive(), seed))
                    .filteredOn(RuleResult::broken)
                    .map(RuleResult::id)
                    .hasSameElementsAs(lab.symptoms().keySet());
        });
    }

    @Test
    void theOtherProofsHoldWhateverTheSeed() {
        for (var lab : List.of(WindowBudgetLab.LAB, SafeCutLab.LAB, SummaryLoopLab.LAB, IdleToolboxesLab.LAB)) {
            assertThat(LongStream.range(0, 20))
                    .allSatisfy(
                            seed -> assertThat(Proof.of(lab, seed).problems()).isEmpty());
        }
    }
}
