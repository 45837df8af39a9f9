package freyalab.proxy;

import static freyalab.proxy.Rig.MAIN;
import static freyalab.proxy.Rig.SPARE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetryTest {
    @Test
    void zeroRetriesAsksEachModelOnce() {
        var rig = new Rig(0, MAIN, SPARE).fail(MAIN, ErrorKind.UNAVAILABLE);
        rig.call();
        assertThat(rig.asked).containsExactly("main", "spare");
        assertThat(rig.waits).isEmpty();
    }

    @Test
    void aNegativeCountIsRefused() {
        assertThatThrownBy(() -> new Rig(-1, MAIN))
                .isInstanceOf(FreyaException.class)
                .hasMessageContaining("-1");
    }

    @Test
    void theBackoffDoublesUpToEightSecondsWithJitterAndEndsAtTheBudget() {
        var rig = new Rig(Integer.MAX_VALUE, MAIN, SPARE).fail(MAIN, ErrorKind.UNAVAILABLE);
        rig.call();
        List<Long> waits = rig.waits.stream().map(Duration::toMillis).toList();
        for (int i = 0; i < waits.size(); i++) {
            long ceiling = Math.min(500L << i, 8_000);
            assertThat(waits.get(i)).isBetween(ceiling / 2, ceiling);
        }
        assertThat(waits).doesNotHaveDuplicates();
        assertThat(waits.stream().mapToLong(Long::longValue).sum()).isBetween(22_000L, 30_000L);
    }

    @Test
    void itWaitsAsLongAsTheServerAsksAndSaysSoFirst() {
        var rig = new Rig(2, MAIN, SPARE).let(MAIN, Rig.failing(ErrorKind.RATE_LIMIT, Duration.ofMillis(12_500)));
        rig.duringWait = () -> {
            assertThat(rig.notices)
                    .extracting(ModelNotice::text)
                    .containsExactly("p:main failed (rate_limit); retrying in 12.5 s");
            rig.let(MAIN, Rig.ANSWER);
        };
        assertThat(rig.call().model()).isEqualTo(MAIN);
        assertThat(rig.waits).containsExactly(Duration.ofMillis(12_500));
        assertThat(rig.stateOfFirst()).isEqualTo(ModelHealth.State.HEALTHY);
    }

    @Test
    void aWaitBeyondTheBudgetFallsBackAtOnce() {
        var rig = new Rig(2, MAIN, SPARE)
                .let(MAIN, Rig.failing(ErrorKind.RATE_LIMIT, Duration.ofSeconds(Long.MAX_VALUE)));
        rig.call();
        assertThat(rig.waits).isEmpty();
        assertThat(rig.notices)
                .containsExactly(new ModelNotice(
                        "s1", "p:main", ErrorKind.RATE_LIMIT, "main says no", "p:spare", Duration.ZERO));
    }

    @Test
    void theModelsOfOneCallShareOneBudget() {
        var limited = Rig.failing(ErrorKind.RATE_LIMIT, Duration.ofSeconds(20));
        var rig = new Rig(5, MAIN, SPARE).let(MAIN, limited).let(SPARE, limited);
        assertThatThrownBy(rig::call).isInstanceOf(ModelException.class);
        assertThat(rig.asked).containsExactly("main", "main", "spare");
    }

    @Test
    void cancellingDuringAWaitEndsTheCall() {
        var rig = new Rig(2, MAIN, SPARE).fail(MAIN, ErrorKind.UNAVAILABLE);
        rig.duringWait = rig.cancellation::cancel;
        assertThatThrownBy(rig::call).isInstanceOf(CancelledException.class);
        assertThat(rig.asked).containsExactly("main");
    }
}
