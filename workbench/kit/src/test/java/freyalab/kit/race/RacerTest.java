package freyalab.kit.race;

import static org.assertj.core.api.Assertions.assertThat;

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
}
