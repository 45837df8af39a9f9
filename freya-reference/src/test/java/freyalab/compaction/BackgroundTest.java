package freyalab.compaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.UserMessage;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundTest {
    private final CompactorFixture fixture = new CompactorFixture(4096);

    @BeforeEach
    void fillToBetweenTheMarks() {
        fixture.chat(10, 300);
    }

    @Test
    void betweenTheMarksACallGoesAheadAndOnePassRunsLater() {
        assertThat(fixture.fit().messages()).hasSize(21);
        fixture.afterTurn();
        fixture.afterTurn();
        assertThat(fixture.backgroundTasks).hasSize(1);
        fixture.session.close();
        fixture.backgroundTasks.remove().run();
        assertThat(fixture.events())
                .singleElement()
                .extracting(Compacted::cause)
                .isEqualTo(Compacted.Cause.BACKGROUND);
    }

    @Test
    void aMessageThatArrivesDuringThePassIsKept() {
        fixture.summaries = caller -> {
            fixture.ask("meanwhile");
            return "summary";
        };
        fixture.afterTurn();
        fixture.compactor.awaitBackground();
        assertThat(fixture.session.history().messages()).hasSize(13).endsWith(new UserMessage("meanwhile"));
    }

    @Test
    void aQueuedPassNeitherStallsABlockingOneNorRepeatsItsWork() {
        fixture.afterTurn();
        fixture.chat(2, 300);
        fixture.fit();
        fixture.backgroundTasks.remove().run();
        assertThat(fixture.summaryRequests).hasSize(1);
    }

    @Test
    void aRefusingExecutorDoesNotFailTheTurnOrBlockLaterPasses() {
        fixture.executor = task -> {
            throw new RejectedExecutionException();
        };
        fixture.afterTurn();
        fixture.executor = Runnable::run;
        fixture.afterTurn();
        assertThat(fixture.summaryRequests).hasSize(1);
    }

    @Test
    void closingDropsAQueuedPass() {
        fixture.afterTurn();
        fixture.compactor.close();
        fixture.backgroundTasks.remove().run();
        assertThat(fixture.summaryRequests).isEmpty();
    }

    @Test
    void closingCancelsARunningPass() {
        startAPassThatWaitsToBeCancelled();
        fixture.compactor.close();
        assertThat(fixture.session.history().version()).isZero();
    }

    @Test
    void aTurnThatWaitsForABackgroundPassCanBeCancelled() {
        startAPassThatWaitsToBeCancelled();
        var cancellation = new Cancellation();
        var waiting =
                new FutureTask<>(() -> fixture.compactor.compactNow(fixture.session, fixture::layOut, cancellation));
        var thread = new Thread(waiting);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        cancellation.cancel();
        assertThatThrownBy(waiting::get).hasCauseInstanceOf(CancelledException.class);
        fixture.compactor.close();
    }

    private void startAPassThatWaitsToBeCancelled() {
        var started = new CompletableFuture<Boolean>();
        fixture.summaries = caller -> {
            var cancelled = new CompletableFuture<Boolean>();
            try (var registration = caller.cancellation().onCancel(() -> cancelled.complete(true))) {
                started.complete(true);
                cancelled.join();
            }
            throw new CancelledException();
        };
        fixture.executor = task -> new Thread(task).start();
        fixture.afterTurn();
        started.join();
    }
}
