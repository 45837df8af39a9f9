package freyalab.compaction;

import static freyalab.compaction.Rig.model;
import static freyalab.compaction.Rig.text;
import static freyalab.config.ContextSettings.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.ContextSettings;
import freyalab.message.Attachment;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompactorTest {
    private final Rig rig = new Rig(4096);

    @Test
    void aShortConversationIsSentWholeAndNoTokenIsCounted() {
        rig.chat(3, 50);
        rig.compactor.admit(rig.session, new UserMessage("and now?"), rig::layOut);
        assertThat(rig.fit().messages()).hasSize(7);
        rig.afterTurn();
        assertThat(rig.backgroundTasks).isEmpty();
        assertThat(rig.charactersCounted).isZero();
    }

    @Test
    void overTheUpperMarkOldTurnsBecomeASummaryAndTheEventSaysWhich() {
        rig.chat(12, 300);
        assertThat(rig.fit().messages())
                .hasSize(13)
                .first()
                .extracting(Message::content)
                .asString()
                .endsWith("summary 1");
        assertThat(rig.events()).singleElement().satisfies(event -> {
            assertThat(event.cause()).isEqualTo(Compacted.Cause.BLOCKING);
            assertThat(event.removed()).isEqualTo(rig.session.transcript().subList(0, 12));
            assertThat(event.summarised()).isTrue();
            assertThat(event.before().needsBlockingPass()).isTrue();
            assertThat(event.after()).isEqualTo(rig.compactor.gauge(rig.session, rig::layOut));
            assertThat(event.after().wantsBackgroundPass()).isFalse();
        });
        assertThat(rig.session.state().usage()).isEqualTo(new Usage(100, 10, 0));
        assertThat(rig.session.state().cost()).isEqualTo(0.25);
    }

    @Test
    void theNextSummaryIsAskedForWithThePreviousOneAndOnlyTheNewlyRemovedTurns() {
        rig.chat(12, 300);
        rig.fit();
        rig.chat(6, 300);
        rig.fit();
        assertThat(rig.summaryRequests.get(1).messages().get(1).content())
                .containsOnlyOnce("summary 1")
                .contains("question 12")
                .doesNotContain("question 10");
    }

    @ParameterizedTest
    @CsvSource({
        "The user is 101 and sails at noon. The code is 348, The user is 101 and sails at noon.",
        "用户编号是101，中午出发。密码是348, 用户编号是101，中午出发。",
        "The price was 3., The price was"
    })
    void aSummaryThatRanOutOfTokensLeavesNoHalfFact(String written, String stored) {
        rig.chat(12, 300);
        rig.summaries = caller -> written;
        rig.finish = FinishReason.LENGTH;
        rig.fit();
        assertThat(rig.session.history().snapshot().summary()).isEqualTo(stored);
    }

    @Test
    void aWordySummaryIsCutBetweenSentences() {
        rig.chat(12, 300);
        rig.summaries = caller -> "The code is 3489. ".repeat(100);
        rig.fit();
        assertThat(rig.session.history().snapshot().summary())
                .hasSizeBetween(550, 600)
                .endsWith("3489.");
    }

    @Test
    void turnsThatAddNothingToTheSummaryStillCountAsSummarised() {
        rig.summaries = caller -> "Small talk.";
        rig.chat(12, 300);
        rig.fit();
        rig.chat(6, 300);
        rig.fit();
        assertThat(rig.events()).hasSize(2).allMatch(Compacted::summarised);
    }

    @Test
    void aCancelledPassStoresNothing() {
        rig.chat(12, 300);
        rig.summaries = caller -> {
            throw new CancelledException();
        };
        assertThatThrownBy(rig::fit).isInstanceOf(CancelledException.class);
        assertThat(rig.session.history().snapshot()).isEqualTo(Snapshot.NONE);
    }

    @Test
    void whenTheSummariserFailsTheEventSaysThatTheTurnsAreForgotten() {
        rig.chat(12, 300);
        rig.summaries = caller -> {
            throw new ModelException(ErrorKind.UNAVAILABLE, "down");
        };
        assertThat(rig.fit().messages()).hasSize(13);
        assertThat(rig.events().get(0).summarised()).isFalse();
    }

    @Test
    void aHugeResultIsShortenedForTheModelButNotInTheTranscript() {
        rig.ask("read it");
        rig.step("{}", text(100_000));
        Request request = rig.fit();
        assertThat(rig.size.of(request)).isBetween(3200, 3482);
        assertThat(request.messages().get(3).content()).endsWith("[cut to fit the context window]");
        assertThat(rig.session.transcript().get(2).content()).isEqualTo(text(100_000));
        assertThat(rig.events().get(0).shortened()).isEqualTo(1);
    }

    @Test
    void aFreshResultBetweenTheMarksStaysWhole() {
        rig.chat(3, 300);
        rig.ask("read it");
        rig.step("{}", text(3000));
        assertThat(rig.fit().messages())
                .hasSize(4)
                .last()
                .extracting(Message::content)
                .isEqualTo(text(3000));
    }

    @Test
    void aStepThatCannotBeShortenedEnoughIsAnOverflowThatSaysWhy() {
        var tiny = new Rig(256);
        tiny.ask("read them all");
        tiny.step("{}", Collections.nCopies(40, "ok").toArray(String[]::new));
        assertThatThrownBy(tiny::fit).isInstanceOf(ModelException.class).hasMessageContaining("room for 256");
    }

    @Test
    void aPromptIsRefusedOnlyIfItCannotFitAlone() {
        rig.chat(10, 300);
        rig.tools = List.of(new ToolSpec("read", "", text(1000)));
        rig.compactor.admit(rig.session, new UserMessage(text(3000)), rig::layOut);
        var image = new Attachment("a.png", "image/png", "", "");
        for (var prompt : List.of(new UserMessage(text(3100)), new UserMessage(text(3000), List.of(image)))) {
            assertThatThrownBy(() -> rig.compactor.admit(rig.session, prompt, rig::layOut))
                    .isInstanceOfSatisfying(
                            ModelException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.OVERFLOW))
                    .hasMessageContaining("window of 4096");
        }
    }

    @Test
    void aHugePromptIsRefusedWithoutBeingCounted() {
        assertThatThrownBy(() -> rig.compactor.admit(rig.session, new UserMessage(text(1_000_000)), rig::layOut))
                .hasMessageContaining("4000000 characters");
        assertThat(rig.charactersCounted).isZero();
    }

    @Test
    void eachTextIsCountedOnce() {
        rig.chat(8, 300);
        rig.fit();
        rig.charactersCounted = 0;
        rig.ask("one more");
        rig.fit();
        assertThat(rig.charactersCounted).isBetween(1L, 100L);
    }

    @Test
    void aReplyLimitIsLoweredOnlyWhenTheWindowHasNoRoomForIt() {
        var greedy = new Rig(DEFAULTS, model("main", 4096, 4000));
        greedy.ask("hi");
        assertThat(greedy.fit().parameters()).isEmpty();
        greedy.chat(2, 100);
        Request request = greedy.fit();
        assertThat(request.parameters()).containsEntry("maxTokens", 4096 - greedy.size.of(request));
    }

    @Test
    void aRequestedPassKeepsTheLastTurnAndThenHasNothingToDo() {
        rig.chat(3, 50);
        assertThat(rig.compactor.compactNow(rig.session, rig::layOut, new Cancellation()))
                .hasValueSatisfying(event -> assertThat(event.removed()).hasSize(4));
        assertThat(rig.compactor.compactNow(rig.session, rig::layOut, new Cancellation()))
                .isEmpty();
        assertThat(rig.summaryRequests).hasSize(1);
    }

    @Test
    void anEmptySessionHasAGaugeAndNothingToCompact() {
        assertThat(rig.compactor.gauge(rig.session, rig::layOut)).isEqualTo(new ContextGauge(10, 0, 4096, 2662, 3482));
        assertThat(rig.compactor.compactNow(rig.session, rig::layOut, new Cancellation()))
                .isEmpty();
    }

    @Test
    void whenDisabledNothingIsCompacted() {
        Rig off = with(new ContextSettings(false, true, 0.85, 0.65, 6, 15, 100, 150, 10));
        off.chat(20, 300);
        off.afterTurn();
        assertThat(off.fit().messages()).hasSize(41);
        assertThat(off.backgroundTasks).isEmpty();
    }

    @Test
    void withoutSummariesNoModelIsCalled() {
        Rig sliding = with(new ContextSettings(true, false, 0.85, 0.65, 6, 15, 100, 150, 10));
        sliding.chat(12, 300);
        assertThat(sliding.fit().messages()).hasSize(13);
        assertThat(sliding.summaryRequests).isEmpty();
    }

    @Test
    void tooManyTurnsAreCompactedHoweverSmall() {
        Rig few = with(new ContextSettings(true, true, 0.85, 0.65, 2, 4, 100, 60, 10));
        few.chat(4, 1);
        assertThat(few.fit().messages()).hasSize(9);
        few.chat(1, 1);
        assertThat(few.fit().messages()).hasSize(5);
        assertThat(few.summaryRequests.get(0).parameters()).containsEntry("maxTokens", 60);
    }

    @Test
    void tooManyMessagesAreCompactedHoweverSmall() {
        Rig few = with(new ContextSettings(true, true, 0.85, 0.65, 6, 15, 8, 150, 10));
        few.chat(4, 1);
        assertThat(few.fit().messages()).hasSize(9);
        few.chat(1, 1);
        assertThat(few.fit().messages()).hasSize(7);
    }

    private static Rig with(ContextSettings settings) {
        return new Rig(settings, model("main", 4096, 0));
    }
}
