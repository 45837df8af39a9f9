package freyalab.compaction;

import static freyalab.compaction.CompactorFixture.model;
import static freyalab.compaction.CompactorFixture.text;
import static freyalab.config.ContextSettings.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.Parts;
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
import freyalab.proxy.Models;
import freyalab.session.Snapshot;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompactorTest {
    private final CompactorFixture fixture = new CompactorFixture(4096);

    @Test
    void aShortConversationIsSentWholeAndNoTokenIsCounted() {
        fixture.chat(3, 50);
        fixture.compactor.admit(fixture.session, new UserMessage("and now?"), fixture::layOut, new Cancellation());
        assertThat(fixture.fit().messages()).hasSize(7);
        fixture.afterTurn();
        assertThat(fixture.backgroundTasks).isEmpty();
        assertThat(fixture.charactersCounted).isZero();
    }

    @Test
    void overTheUpperMarkOldTurnsBecomeASummaryAndTheEventSaysWhich() {
        fixture.chat(12, 300);
        assertThat(fixture.fit().messages())
                .hasSize(13)
                .first()
                .extracting(Message::content)
                .asString()
                .endsWith("summary 1");
        assertThat(fixture.events()).singleElement().satisfies(event -> {
            assertThat(event.cause()).isEqualTo(Compacted.Cause.BLOCKING);
            assertThat(event.removed()).isEqualTo(fixture.session.transcript().subList(0, 12));
            assertThat(event.summarised()).isTrue();
            assertThat(event.before().needsBlockingPass()).isTrue();
            assertThat(event.after()).isEqualTo(fixture.compactor.gauge(fixture.session, fixture::layOut));
            assertThat(event.after().wantsBackgroundPass()).isFalse();
        });
        assertThat(fixture.session.state().usage()).isEqualTo(new Usage(100, 10, 0));
        assertThat(fixture.session.state().cost()).isEqualTo(0.25);
    }

    @Test
    void theNextSummaryIsAskedForWithThePreviousOneAndOnlyTheNewlyRemovedTurns() {
        fixture.chat(12, 300);
        fixture.fit();
        fixture.chat(6, 300);
        fixture.fit();
        assertThat(fixture.summaryRequests.get(1).messages().get(1).content())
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
        fixture.chat(12, 300);
        fixture.summaries = caller -> written;
        fixture.finish = FinishReason.LENGTH;
        fixture.fit();
        assertThat(fixture.session.history().snapshot().summary()).isEqualTo(stored);
    }

    @Test
    void aWordySummaryIsCutBetweenSentences() {
        fixture.chat(12, 300);
        fixture.summaries = caller -> "The code is 3489. ".repeat(100);
        fixture.fit();
        assertThat(fixture.session.history().snapshot().summary())
                .hasSizeBetween(550, 600)
                .endsWith("3489.");
    }

    @Test
    void turnsThatAddNothingToTheSummaryStillCountAsSummarised() {
        fixture.summaries = caller -> "Small talk.";
        fixture.chat(12, 300);
        fixture.fit();
        fixture.chat(6, 300);
        fixture.fit();
        assertThat(fixture.events()).hasSize(2).allMatch(Compacted::summarised);
    }

    @Test
    void aCancelledPassStoresNothing() {
        fixture.chat(12, 300);
        fixture.summaries = caller -> {
            throw new CancelledException();
        };
        assertThatThrownBy(fixture::fit).isInstanceOf(CancelledException.class);
        assertThat(fixture.session.history().snapshot()).isEqualTo(Snapshot.NONE);
    }

    @Test
    void aPassThatCallsNoModelCanStillBeCancelled() {
        fixture.chat(12, 300);
        var stop = new Cancellation();
        CompactionPass onlyMeasures = (summary, messages, goal) -> {
            stop.cancel();
            throw new AssertionError("measured " + goal.size().applyAsInt(summary, messages) + " after the cancel");
        };
        Parts parts = Parts.defaults().with(Models.SLOT, fixture).with(CompactionPass.SLOT, summariser -> onlyMeasures);

        try (Freya freya = Freya.using(fixture.models.get(0)).parts(parts).build()) {
            assertThatThrownBy(() -> freya.part(Compactor.SLOT).compactNow(fixture.session, fixture::layOut, stop))
                    .isInstanceOf(CancelledException.class);
        }
    }

    @Test
    void whenTheSummariserFailsOnlyWhatCannotFitLeavesAndTheEventSaysSo() {
        fixture.chat(14, 300);
        fixture.summaries = caller -> {
            throw new ModelException(ErrorKind.UNAVAILABLE, "down");
        };
        assertThat(fixture.fit().messages()).hasSize(25);
        assertThat(fixture.events().get(0).summarised()).isFalse();
    }

    @Test
    void turnsThatStillFitNeverLeaveWithoutASummary() {
        fixture.summaries = caller -> " ";
        fixture.chat(20, 130);
        assertThat(fixture.fit().messages()).as("too many turns").hasSize(41);

        fixture.afterTurn();
        fixture.compactor.awaitBackground();
        assertThatThrownBy(() -> fixture.compactor.compactNow(fixture.session, fixture::layOut, new Cancellation()))
                .hasMessage("the model wrote no summary");

        assertThat(fixture.summaryRequests).as("each of the three passes asked").hasSize(3);
        assertThat(fixture.session.history().messages()).hasSize(40);
        assertThat(fixture.events()).isEmpty();
    }

    @Test
    void tenThousandMessagesAllReachTheSummariserInRounds() {
        fixture.chat(5000, 2);
        fixture.fit();

        Compacted pass = fixture.events().get(0);
        List<String> lines = fixture.summaryRequests.stream()
                .flatMap(request -> request.messages().get(1).content().lines())
                .filter(line -> !line.startsWith("summary so far: "))
                .toList();
        assertThat(pass.removed()).hasSize(9988);
        assertThat(lines)
                .isEqualTo(pass.removed().stream()
                        .map(message -> message.role() + ": " + message.content())
                        .toList());
        assertThat(fixture.summaryRequests.get(2).messages().get(1).content()).startsWith("summary so far: summary 2");
        assertThat(pass.summary()).isEqualTo("summary " + fixture.summaryRequests.size());
    }

    @Test
    void theEndOfAMessageThatFillsSeveralRoundsReachesTheSummariser() {
        fixture.ask(text(9000) + " The code is 3489.");
        fixture.chat(2, 1);
        fixture.fit();
        assertThat(fixture.summaryRequests)
                .hasSizeGreaterThan(3)
                .anyMatch(request -> request.messages().get(1).content().contains("The code is 3489."));
    }

    @Test
    void aHugeResultIsShortenedForTheModelButNotInTheTranscript() {
        fixture.ask("read it");
        fixture.step("{}", text(100_000));
        Request request = fixture.fit();
        assertThat(fixture.size.of(request)).isBetween(3200, 3482);
        assertThat(request.messages().get(3).content()).endsWith("[cut to fit the context window]");
        assertThat(fixture.session.transcript().get(2).content()).isEqualTo(text(100_000));
        assertThat(fixture.events().get(0).shortened()).isEqualTo(1);
    }

    @Test
    void aFreshResultBetweenTheMarksStaysWhole() {
        fixture.chat(3, 300);
        fixture.ask("read it");
        fixture.step("{}", text(3000));
        assertThat(fixture.fit().messages())
                .hasSize(4)
                .last()
                .extracting(Message::content)
                .isEqualTo(text(3000));
    }

    @Test
    void aStepThatCannotBeShortenedEnoughIsAnOverflowThatSaysWhy() {
        var tiny = new CompactorFixture(256);
        tiny.ask("read them all");
        tiny.step("{}", Collections.nCopies(40, "ok").toArray(String[]::new));
        assertThatThrownBy(tiny::fit).isInstanceOf(ModelException.class).hasMessageContaining("room for 256");
    }

    @Test
    void aPromptIsRefusedOnlyIfItCannotFitAlone() {
        fixture.chat(10, 300);
        fixture.tools = List.of(new ToolSpec("read", "", text(1000)));
        fixture.compactor.admit(fixture.session, new UserMessage(text(3000)), fixture::layOut, new Cancellation());
        var image = new Attachment("a.png", "image/png", "", "");
        for (var prompt : List.of(new UserMessage(text(3100)), new UserMessage(text(3000), List.of(image)))) {
            assertThatThrownBy(
                            () -> fixture.compactor.admit(fixture.session, prompt, fixture::layOut, new Cancellation()))
                    .isInstanceOfSatisfying(
                            ModelException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.OVERFLOW))
                    .hasMessageContaining("window of 4096");
        }
    }

    @Test
    void aHugePromptIsRefusedWithoutBeingCounted() {
        assertThatThrownBy(() -> fixture.compactor.admit(
                        fixture.session, new UserMessage(text(1_000_000)), fixture::layOut, new Cancellation()))
                .hasMessageContaining("4000000 characters");
        assertThat(fixture.charactersCounted).isZero();
    }

    @Test
    void eachTextIsCountedOnce() {
        fixture.chat(8, 300);
        fixture.fit();
        fixture.charactersCounted = 0;
        fixture.ask("one more");
        fixture.fit();
        assertThat(fixture.charactersCounted).isBetween(1L, 100L);
    }

    @Test
    void aReplyLimitIsLoweredOnlyWhenTheWindowHasNoRoomForIt() {
        var greedy = new CompactorFixture(DEFAULTS, model("main", 4096, 4000));
        greedy.ask("hi");
        assertThat(greedy.fit().parameters()).isEmpty();
        greedy.chat(2, 100);
        Request request = greedy.fit();
        assertThat(request.parameters()).containsEntry("maxTokens", 4096 - greedy.size.of(request));
    }

    @Test
    void aRequestedPassKeepsTheLastTurnAndThenHasNothingToDo() {
        fixture.chat(3, 50);
        assertThat(fixture.compactor.compactNow(fixture.session, fixture::layOut, new Cancellation()))
                .hasValueSatisfying(event -> assertThat(event.removed()).hasSize(4));
        assertThat(fixture.compactor.compactNow(fixture.session, fixture::layOut, new Cancellation()))
                .isEmpty();
        assertThat(fixture.summaryRequests).hasSize(1);
    }

    @Test
    void anEmptySessionHasAGaugeAndNothingToCompact() {
        assertThat(fixture.compactor.gauge(fixture.session, fixture::layOut))
                .isEqualTo(new ContextGauge(10, 0, 4096, 2662, 3482));
        assertThat(fixture.compactor.compactNow(fixture.session, fixture::layOut, new Cancellation()))
                .isEmpty();
    }

    @Test
    void whenDisabledNothingIsCompacted() {
        CompactorFixture off = with(new ContextSettings(false, true, 0.85, 0.65, 6, 15, 100, 150, 10));
        off.chat(20, 300);
        off.afterTurn();
        assertThat(off.fit().messages()).hasSize(41);
        assertThat(off.backgroundTasks).isEmpty();
    }

    @Test
    void withoutSummariesNoModelIsCalled() {
        CompactorFixture sliding = with(new ContextSettings(true, false, 0.85, 0.65, 6, 15, 100, 150, 10));
        sliding.chat(12, 300);
        assertThat(sliding.fit().messages()).hasSize(13);
        assertThat(sliding.summaryRequests).isEmpty();
    }

    @Test
    void tooManyTurnsAreCompactedHoweverSmall() {
        CompactorFixture few = with(new ContextSettings(true, true, 0.85, 0.65, 2, 4, 100, 60, 10));
        few.chat(4, 1);
        assertThat(few.fit().messages()).hasSize(9);
        few.chat(1, 1);
        assertThat(few.fit().messages()).hasSize(5);
        assertThat(few.summaryRequests.get(0).messages().get(0).content()).contains("at most 60 tokens");
    }

    @Test
    void tooManyMessagesAreCompactedHoweverSmall() {
        CompactorFixture few = with(new ContextSettings(true, true, 0.85, 0.65, 6, 15, 8, 150, 10));
        few.chat(4, 1);
        assertThat(few.fit().messages()).hasSize(9);
        few.chat(1, 1);
        assertThat(few.fit().messages()).hasSize(7);
    }

    private static CompactorFixture with(ContextSettings settings) {
        return new CompactorFixture(settings, model("main", 4096, 0));
    }
}
