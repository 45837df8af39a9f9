package freyalab.compaction;

import static freyalab.compaction.Rig.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.Request;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The configured window is 16,000 tokens, and the provider knows better. */
class OverflowTest {
    private final Rig rig = new Rig(16_000);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "This model's maximum context length is 2048 tokens. However, you requested 9000 tokens (500 reply).",
                "request (9000 tokens) exceeds the available context size (2048 tokens), try increasing it",
                "The input token count (9000) exceeds the maximum number of tokens allowed (2048)."
            })
    void aWindowThatTheErrorNamesHoldsForTheRetryTheSummaryAndLaterTurns(String message) {
        rig.chat(9, 1000);
        rig.ask("and now?");
        assertThat(rig.size.of(retry(message))).isLessThan(2048);
        assertThat(rig.size.of(rig.summaryRequests.get(0)) + 150).isLessThan(2048);
        rig.chat(3, 1000);
        assertThat(rig.size.of(rig.fit())).isLessThan(2048);
    }

    @Test
    void withNoWindowNamedTheHistoryIsHalved() {
        rig.chat(4, 1000);
        rig.ask("and now?");
        assertThat(rig.size.of(retry("too long"))).isBetween(1000, 2100);
        assertThat(rig.events().get(0).cause()).isEqualTo(Compacted.Cause.OVERFLOW);
    }

    @Test
    void aHugeResultIsCutToNearWhatTheProviderLastAccepted() {
        rig.ask("read it");
        rig.step("{}", text(12_000));
        assertThat(rig.size.of(retry("too long"))).isBetween(500, 1100);
    }

    @Test
    void evenATinyHistoryShrinksAndNoSummaryMakesItGrow() {
        rig.summaries = caller -> text(1000);
        rig.chat(1, 1);
        rig.ask("and now?");
        int before = rig.size.of(rig.fit());
        assertThat(rig.size.of(retry("too long"))).isLessThan(before);
    }

    @Test
    void aLonePromptCannotShrinkSoTheProvidersErrorStands() {
        rig.ask(text(5000));
        assertThatThrownBy(() -> retry("too long")).hasMessage("too long");
        assertThat(rig.session.history().snapshot()).isEqualTo(Snapshot.NONE);
    }

    private Request retry(String message) {
        var overflow = new ModelException(ErrorKind.OVERFLOW, message);
        return rig.compactor.afterOverflow(rig.session, rig::layOut, overflow, new Cancellation());
    }
}
