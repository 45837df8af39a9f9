package freyalab.kit.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class RacerTest {
    @Test
    void aRacerInASpinLockCountsAsBlocked() {
        var locked = new AtomicBoolean(true);

        Racer racer = Racer.running(() -> {
            while (locked.get()) {
                Thread.onSpinWait();
            }
        });
        locked.set(false);

        assertThat(racer.finish()).isEmpty();
    }

    @Test
    void aRacerEndsOnlyWhenNothingBlocksItAfterItsPause() {
        var gate = new CompletableFuture<Boolean>();
        Racer racer = Racer.pausing(pause -> {
            pause.run();
            gate.join();
        });

        assertThat(racer.ends()).isFalse();
        gate.complete(true);
        assertThat(racer.ends()).isTrue();
    }

    @Test
    void aRacerGoesOnFromItsPauseUntilItIsBlocked() {
        var pastThePause = new AtomicBoolean();
        var gate = new CompletableFuture<Boolean>();
        Racer racer = Racer.pausing(pause -> {
            pause.run();
            pastThePause.set(true);
            gate.join();
        });
        assertThat(racer.getsThrough()).isTrue();

        racer.goOn();

        assertThat(pastThePause).isTrue();
        gate.complete(true);
        assertThat(racer.finish()).isEmpty();
    }

    @Test
    void aConditionIsReachedIfAnyOfTheRacersMakesItTrue() {
        var done = new AtomicBoolean();
        Racer idle = Racer.pausing(Runnable::run);
        Racer worker = Racer.pausing(pause -> {
            pause.run();
            done.set(true);
        });

        assertThat(Racer.reach(done::get, List.of(idle, worker))).isFalse();
        worker.resume();
        assertThat(Racer.reach(done::get, List.of(idle, worker))).isTrue();
        Racer.finishAll(idle, worker);
    }
}
