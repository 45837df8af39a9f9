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
    private final Rig rig = new Rig(4096);

    @BeforeEach
    void fillToBetweenTheMarks() {
        rig.chat(10, 300);
    }

    @Test
    void betweenTheMarksACallGoesAheadAndOnePassRunsLater() {
        assertThat(rig.fit().messages()).hasSize(21);
        rig.afterTurn();
        rig.afterTurn();
        assertThat(rig.backgroundTasks).hasSize(1);
        rig.session.close();
        rig.backgroundTasks.remove().run();
        assertThat(rig.events()).singleElement().extracting(Compacted::cause).isEqualTo(Compacted.Cause.BACKGROUND);
    }

    @Test
    void aMessageThatArrivesDuringThePassIsKept() {
        rig.summaries = caller -> {
            rig.ask("meanwhile");
            return "summary";
        };
        rig.afterTurn();
        rig.compactor.awaitBackground();
        assertThat(rig.session.history().messages()).hasSize(13).endsWith(new UserMessage("meanwhile"));
    }

    @Test
    void aQueuedPassNeitherStallsABlockingOneNorRepeatsItsWork() {
        rig.afterTurn();
        rig.chat(2, 300);
        rig.fit();
        rig.backgroundTasks.remove().run();
        assertThat(rig.summaryRequests).hasSize(1);
    }

    @Test
    void aRefusingExecutorDoesNotFailTheTurnOrBlockLaterPasses() {
        rig.executor = task -> {
            throw new RejectedExecutionException();
        };
        rig.afterTurn();
        rig.executor = Runnable::run;
        rig.afterTurn();
        assertThat(rig.summaryRequests).hasSize(1);
    }

    @Test
    void closingDropsAQueuedPass() {
        rig.afterTurn();
        rig.compactor.close();
        rig.backgroundTasks.remove().run();
        assertThat(rig.summaryRequests).isEmpty();
    }

    @Test
    void closingCancelsARunningPass() {
        startAPassThatWaitsToBeCancelled();
        rig.compactor.close();
        assertThat(rig.session.history().version()).isZero();
    }

    @Test
    void aTurnThatWaitsForABackgroundPassCanBeCancelled() {
        startAPassThatWaitsToBeCancelled();
        var cancellation = new Cancellation();
        var waiting = new FutureTask<>(() -> rig.compactor.compactNow(rig.session, rig::layOut, cancellation));
        var thread = new Thread(waiting);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        cancellation.cancel();
        assertThatThrownBy(waiting::get).hasCauseInstanceOf(CancelledException.class);
        rig.compactor.close();
    }

    private void startAPassThatWaitsToBeCancelled() {
        var started = new CompletableFuture<Boolean>();
        rig.summaries = caller -> {
            var cancelled = new CompletableFuture<Boolean>();
            try (var registration = caller.cancellation().onCancel(() -> cancelled.complete(true))) {
                started.complete(true);
                cancelled.join();
            }
            throw new CancelledException();
        };
        rig.executor = task -> new Thread(task).start();
        rig.afterTurn();
        started.join();
    }
}
