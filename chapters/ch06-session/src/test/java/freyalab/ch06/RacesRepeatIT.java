package freyalab.ch06;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch06.crosstalk.CrossTalkLab;
import freyalab.ch06.lostupdate.LostUpdateLab;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import java.util.List;
import org.junit.jupiter.api.Test;

class RacesRepeatIT {
    @Test
    void aRaceHasTheSameVerdictAHundredTimesInAHundred() {
        for (Lab<?> lab : List.of(CrossTalkLab.LAB, LostUpdateLab.LAB)) {
            for (int seed = 0; seed < 100; seed++) {
                assertThat(broken(lab, lab.naive(), seed))
                        .containsExactlyInAnyOrderElementsOf(lab.symptoms().keySet());
                assertThat(broken(lab, lab.reference(), seed)).isEmpty();
            }
        }
    }

    private static List<String> broken(Lab<?> lab, Version<?> version, long seed) {
        return ContractRunner.run(lab, version, seed).stream()
                .filter(RuleResult::broken)
                .map(RuleResult::id)
                .toList();
    }
}
