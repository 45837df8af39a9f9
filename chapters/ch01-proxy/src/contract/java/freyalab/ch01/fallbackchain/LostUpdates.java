package freyalab.ch01.fallbackchain;

import static org.assertj.core.api.Assertions.fail;

import freyalab.config.Model;
import freyalab.kit.race.Racer;
import freyalab.provider.ErrorKind;
import freyalab.proxy.FallbackChain;
import java.time.Duration;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a map that is not safe for threads lose a failure. The ids "Aa" and "BB" have one hash code, so two sessions
 * write to the same place in it.
 */
record LostUpdates(FallbackChain chain, Model spare) {
    private static final int ROUNDS = 150;
    /** A session that waited this long in all stops waiting. That can hide a fault, but never fails a right chain. */
    private static final Duration PATIENCE = Duration.ofMillis(4);

    /** Pauses one session inside the map, where it compares two models, while another session removes an entry. */
    void whileComparingModels() {
        var onEquals = new AtomicReference<Runnable>(() -> {});
        Model recovering = withSetting("Aa", new WatchedValue(onEquals));
        Model failing = withSetting("BB", new WatchedValue(onEquals));
        timeOut(recovering, model -> {});
        Racer first =
                Racer.pausing(pause -> timeOut(failing, model -> onEquals.set(model.equals(spare) ? () -> {} : pause)));
        onEquals.set(() -> {});
        Racer second =
                Racer.running(() -> new Call(List.of(recovering), model -> Behaviour.ANSWERS).run(chain, model -> {}));
        Racer.finishAll(first, second);
        assertRemembered(failing);
    }

    /** A map with strings as keys cannot be paused, so two sessions write to it at the same moment, many times. */
    void whileWritingInStep() {
        var arrivals = new AtomicInteger();
        Racer.finishAll(inStep("Aa", arrivals), inStep("BB", arrivals));
        models("Aa").forEach(this::assertRemembered);
        models("BB").forEach(this::assertRemembered);
    }

    private Racer inStep(String id, AtomicInteger arrivals) {
        List<Model> models = models(id);
        return Racer.pausing(pause -> {
            pause.run();
            var nanosLeft = new AtomicLong(PATIENCE.toNanos());
            for (Model failing : models) {
                timeOut(failing, model -> {
                    int arrival = model.equals(spare) ? 0 : arrivals.incrementAndGet();
                    long end = System.nanoTime() + nanosLeft.get();
                    while (arrival % 2 == 1 && arrivals.get() == arrival && System.nanoTime() - end < 0) {
                        Thread.onSpinWait();
                    }
                    nanosLeft.set(end - System.nanoTime());
                });
            }
        });
    }

    private void timeOut(Model failing, Consumer<Model> meanwhile) {
        Behaviour timeout = Behaviour.fails(ErrorKind.TIMEOUT);
        new Call(List.of(failing, spare), model -> model.equals(spare) ? Behaviour.ANSWERS : timeout)
                .run(chain, meanwhile);
    }

    private void assertRemembered(Model failed) {
        Call call = new Call(List.of(failed, spare), model -> Behaviour.ANSWERS).run(chain, model -> {});
        if (call.asked().stream().anyMatch(asked -> !asked.model().equals(spare))) {
            fail("%s timed out while another session changed a model's health, and the chain forgot it", failed.key());
        }
    }

    private static List<Model> models(String id) {
        return IntStream.range(0, ROUNDS)
                .mapToObj(round -> ChainScenario.model("p" + round, id))
                .toList();
    }

    private static Model withSetting(String id, Object value) {
        return new Model(ChainScenario.model("p", id).endpoint(), id, Map.of("stopSequences", value));
    }

    /** An empty list that tells when it is compared. */
    private static final class WatchedValue extends AbstractList<String> {
        private final AtomicReference<Runnable> onEquals;

        WatchedValue(AtomicReference<Runnable> onEquals) {
            this.onEquals = onEquals;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Objects.requireNonNull(onEquals.get()).run();
            return super.equals(other);
        }

        @Override
        public int hashCode() {
            return List.of().hashCode();
        }

        @Override
        public String get(int index) {
            throw new IndexOutOfBoundsException(index);
        }

        @Override
        public int size() {
            return 0;
        }
    }
}
