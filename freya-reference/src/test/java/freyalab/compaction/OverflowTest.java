package freyalab.compaction;

import static freyalab.compaction.CompactorFixture.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.Request;
import freyalab.provider.ModelException;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import org.junit.jupiter.api.Test;

/** The configured window is 16,000 tokens, and the provider knows better. */
class OverflowTest {
    private final CompactorFixture fixture = new CompactorFixture(16_000);

    @Test
    void aWindowThatTheErrorNamesHoldsForTheRetryTheSummaryAndLaterTurns() {
        fixture.chat(9, 1000);
        fixture.ask("and now?");
        assertThat(fixture.size.of(retry(2048))).isLessThan(2048);
        assertThat(fixture.size.of(fixture.summaryRequests.get(0)) + 150).isLessThan(2048);
        fixture.chat(3, 1000);
        assertThat(fixture.size.of(fixture.fit())).isLessThan(2048);
    }

    @Test
    void withNoWindowNamedTheHistoryIsHalved() {
        fixture.chat(4, 1000);
        fixture.ask("and now?");
        assertThat(fixture.size.of(retry(0))).isBetween(1000, 2100);
        assertThat(fixture.events().get(0).cause()).isEqualTo(Compacted.Cause.OVERFLOW);
    }

    @Test
    void aHugeResultIsCutToNearWhatTheProviderLastAccepted() {
        fixture.ask("read it");
        fixture.step("{}", text(12_000));
        assertThat(fixture.size.of(retry(0))).isBetween(500, 1100);
    }

    @Test
    void evenATinyHistoryShrinksAndNoSummaryMakesItGrow() {
        fixture.summaries = caller -> text(1000);
        fixture.chat(1, 1);
        fixture.ask("and now?");
        int before = fixture.size.of(fixture.fit());
        assertThat(fixture.size.of(retry(0))).isLessThan(before);
    }

    @Test
    void aLonePromptCannotShrinkSoTheProvidersErrorStands() {
        fixture.ask(text(5000));
        assertThatThrownBy(() -> retry(0)).hasMessage("too long");
        assertThat(fixture.session.history().snapshot()).isEqualTo(Snapshot.NONE);
    }

    private Request retry(int statedWindow) {
        var overflow = ModelException.overflow("too long", statedWindow, 0);
        return fixture.compactor.afterOverflow(fixture.session, fixture::layOut, overflow, new Cancellation());
    }
}
