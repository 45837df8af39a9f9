package freyalab.kit.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class StressTest {
    @Test
    void everyCheckRunsAndEachHasAThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Set<Integer> checks = ConcurrentHashMap.newKeySet();

        Stress.repeat(3, check -> {
            threads.add(Thread.currentThread());
            checks.add(check);
        });

        assertThat(threads).hasSize(3);
        assertThat(checks).containsExactlyInAnyOrder(0, 1, 2);
    }

    @Test
    void aResultThatDiffersOnAnotherThreadFails() {
        Stress.assertSameResults("length", List.of("a", "bc"), String::length);

        assertThatThrownBy(() -> Stress.assertSameResults("name", List.of("a", "bc"), text -> Thread.currentThread()))
                .isInstanceOf(AssertionError.class)
                .hasMessage("2 threads shared one instance: name gave another result than on one thread");
    }
}
