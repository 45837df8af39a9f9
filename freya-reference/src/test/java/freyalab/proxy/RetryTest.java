package freyalab.proxy;

import static freyalab.proxy.ProxyFixture.MAIN;
import static freyalab.proxy.ProxyFixture.SPARE;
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
        var fixture = new ProxyFixture(0, MAIN, SPARE).fail(MAIN, ErrorKind.UNAVAILABLE);
        fixture.call();
        assertThat(fixture.asked).containsExactly("main", "spare");
        assertThat(fixture.waits).isEmpty();
    }

    @Test
    void aServerThatSaysNotToRetryIsAskedOnce() {
        var fixture = new ProxyFixture(2, MAIN, SPARE).let(MAIN, (model, request, listener, cancellation) -> {
            throw new ModelException(ErrorKind.UNAVAILABLE, "down").withRetry(false);
        });
        fixture.call();
        assertThat(fixture.asked).containsExactly("main", "spare");
    }

    @Test
    void aNegativeCountIsRefused() {
        assertThatThrownBy(() -> new ProxyFixture(-1, MAIN))
                .isInstanceOf(FreyaException.class)
                .hasMessageContaining("-1");
    }

    @Test
    void theBackoffDoublesUpToEightSecondsWithJitterAndEndsAtTheBudget() {
        var fixture = new ProxyFixture(Integer.MAX_VALUE, MAIN, SPARE).fail(MAIN, ErrorKind.UNAVAILABLE);
        fixture.call();
        List<Long> waits = fixture.waits.stream().map(Duration::toMillis).toList();
        for (int i = 0; i < waits.size(); i++) {
            long ceiling = Math.min(500L << i, 8_000);
            assertThat(waits.get(i)).isBetween(ceiling / 2, ceiling);
        }
        assertThat(waits).doesNotHaveDuplicates();
        assertThat(waits.stream().mapToLong(Long::longValue).sum()).isBetween(22_000L, 30_000L);
    }

    @Test
    void itWaitsAsLongAsTheServerAsksAndSaysSoFirst() {
        var fixture = new ProxyFixture(2, MAIN, SPARE)
                .let(MAIN, ProxyFixture.failing(ErrorKind.RATE_LIMIT, Duration.ofMillis(12_500)));
        fixture.duringWait = () -> {
            assertThat(fixture.notices)
                    .extracting(ModelNotice::text)
                    .containsExactly("p:main failed (rate_limit); retrying in 12.5 s");
            fixture.let(MAIN, ProxyFixture.ANSWER);
        };
        assertThat(fixture.call().model()).isEqualTo(MAIN);
        assertThat(fixture.waits).containsExactly(Duration.ofMillis(12_500));
        assertThat(fixture.stateOfFirst()).isEqualTo(ModelHealth.State.HEALTHY);
    }

    @Test
    void aWaitBeyondTheBudgetFallsBackAtOnce() {
        var fixture = new ProxyFixture(2, MAIN, SPARE)
                .let(MAIN, ProxyFixture.failing(ErrorKind.RATE_LIMIT, Duration.ofSeconds(Long.MAX_VALUE)));
        fixture.call();
        assertThat(fixture.waits).isEmpty();
        assertThat(fixture.notices)
                .containsExactly(new ModelNotice(
                        "s1", "p:main", ErrorKind.RATE_LIMIT, "main says no", "p:spare", Duration.ZERO));
    }

    @Test
    void theModelsOfOneCallShareOneBudget() {
        var limited = ProxyFixture.failing(ErrorKind.RATE_LIMIT, Duration.ofSeconds(20));
        var fixture = new ProxyFixture(5, MAIN, SPARE).let(MAIN, limited).let(SPARE, limited);
        assertThatThrownBy(fixture::call).isInstanceOf(ModelException.class);
        assertThat(fixture.asked).containsExactly("main", "main", "spare");
    }

    @Test
    void cancellingDuringAWaitEndsTheCall() {
        var fixture = new ProxyFixture(2, MAIN, SPARE).fail(MAIN, ErrorKind.UNAVAILABLE);
        fixture.duringWait = fixture.cancellation::cancel;
        assertThatThrownBy(fixture::call).isInstanceOf(CancelledException.class);
        assertThat(fixture.asked).containsExactly("main");
    }
}
