package freyalab.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the contract of the event-replay lab leaves out: real threads, and a listener that never returns. */
class ReplayingEventBusTest {
    private final List<RuntimeException> failures = new ArrayList<>();

    @Test
    void aSubscriberWhoJoinsDuringEmissionHearsEachEventOnceAndInOrder() throws InterruptedException {
        var topic = new Topic<>("numbers", Integer.class, 2_000);
        List<Integer> numbers = IntStream.range(0, topic.retained()).boxed().toList();
        var pool = Executors.newCachedThreadPool();
        var bus = new ReplayingEventBus(pool, failures::add);
        var heard = new ArrayList<List<Integer>>();

        pool.execute(() -> numbers.forEach(number -> bus.emit(topic, number)));
        for (int i = 0; i < 20; i++) {
            heard.add(new ArrayList<>());
            bus.on(topic, heard.get(i)::add);
        }
        pool.shutdown();

        assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        assertThat(heard).containsOnly(numbers);
        assertThat(failures).isEmpty();
    }

    @Test
    void aStuckListenerIsDroppedAndReportedOnce() {
        var topic = Topic.live("numbers", Integer.class);
        var bus = new ReplayingEventBus(task -> {}, failures::add);
        var heard = new ArrayList<Integer>();
        // It stays busy with its first event while all the others are emitted.
        bus.on(topic, number -> {
            heard.add(number);
            IntStream.rangeClosed(1, 100_010).forEach(next -> bus.emit(topic, next));
        });

        bus.emit(topic, 0);

        assertThat(heard).containsExactly(0);
        assertThat(failures).singleElement().asString().contains("stuck listener of numbers");
    }
}
