package freyalab.kit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SmallestTest {
    @Test
    void aFailureThatNeedsTwoCutsIsReportedWithJustThoseTwo() {
        assertThat(Smallest.failingCuts(30, new Random(1), cuts -> cuts.containsAll(List.of(7, 19))))
                .contains(List.of(7, 19));
    }

    @Test
    void aFailureThatOnlyARandomChunkingShowsIsFound() {
        assertThat(Smallest.failingCuts(30, new Random(1), cuts -> cuts.size() >= 3 && cuts.size() < 29))
                .hasValueSatisfying(cuts -> assertThat(cuts).hasSize(3));
    }

    @Test
    void correctCodeHasNoFailingCuts() {
        assertThat(Smallest.failingCuts(30, new Random(1), cuts -> false)).isEmpty();
    }
}
