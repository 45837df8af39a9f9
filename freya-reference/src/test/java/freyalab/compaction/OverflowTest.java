package freyalab.compaction;

import static freyalab.compaction.Rig.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.Request;
import freyalab.provider.ModelException;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import org.junit.jupiter.api.Test;

/** The configured window is 16,000 tokens, and the provider knows better. */
class OverflowTest {
    private final Rig rig = new Rig(16_000);

    @Test
    void aWindowThatTheErrorNamesHoldsForTheRetryTheSummaryAndLaterTurns() {
        rig.chat(9, 1000);
        rig.ask("and now?");
        assertThat(rig.size.of(retry(2048))).isLessThan(2048);
        assertThat(rig.size.of(rig.summaryRequests.get(0)) + 150).isLessThan(2048);
        rig.chat(3, 1000);
        assertThat(rig.size.of(rig.fit())).isLessThan(2048);
    }

    @Test
    void withNoWindowNamedTheHistoryIsHalved() {
        rig.chat(4, 1000);
        rig.ask("and now?");
        assertThat(rig.size.of(retry(0))).isBetween(1000, 2100);
        assertThat(rig.events().get(0).cause()).isEqualTo(Compacted.Cause.OVERFLOW);
    }

    @Test
    void aHugeResultIsCutToNearWhatTheProviderLastAccepted() {
        rig.ask("read it");
        rig.step("{}", text(12_000));
        assertThat(rig.size.of(retry(0))).isBetween(500, 1100);
    }

    @Test
    void evenATinyHistoryShrinksAndNoSummaryMakesItGrow() {
        rig.summaries = caller -> text(1000);
        rig.chat(1, 1);
        rig.ask("and now?");
        int before = rig.size.of(rig.fit());
        assertThat(rig.size.of(retry(0))).isLessThan(before);
    }

    @Test
    void aLonePromptCannotShrinkSoTheProvidersErrorStands() {
        rig.ask(text(5000));
        assertThatThrownBy(() -> retry(0)).hasMessage("too long");
        assertThat(rig.session.history().snapshot()).isEqualTo(Snapshot.NONE);
    }

    private Request retry(int statedWindow) {
        var overflow = ModelException.overflow("too long", statedWindow, 0);
        return rig.compactor.afterOverflow(rig.session, rig::layOut, overflow, new Cancellation());
    }
}
