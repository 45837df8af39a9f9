package freyalab.ch06.lostupdate;

import freyalab.kit.race.Racer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The steps of one race so far, which start each failure's message, and the threads that run them. */
final class Story implements AutoCloseable {
    private final List<String> steps = new ArrayList<>();
    private final List<Racer> racers = new ArrayList<>();
    private int names;

    void add(String step) {
        steps.add(step);
    }

    /** A, B, C and so on. */
    String nextName() {
        return Character.toString('A' + names++);
    }

    Racer start(Consumer<Runnable> work) {
        Racer racer = Racer.pausing(work);
        racers.add(racer);
        return racer;
    }

    /** Runs a step that must not wait, and returns what it threw. */
    Optional<Throwable> runs(String step, Runnable work) {
        add(step);
        Racer racer = Racer.running(work);
        require(racer.ends(), "that had to wait");
        return racer.finish();
    }

    void succeeds(String step, Runnable work) {
        runs(step, work).ifPresent(thrown -> {
            throw failure("that threw " + thrown);
        });
    }

    /** Each of them must end, and throw nothing. */
    void finishAll(List<Racer> all) {
        all.forEach(Racer::resume);
        for (Racer racer : all) {
            require(racer.ends(), "one of them never returned");
            racer.finish().ifPresent(thrown -> {
                throw failure("one of them threw " + thrown);
            });
        }
    }

    void require(boolean holds, String problem) {
        if (!holds) {
            throw failure(problem);
        }
    }

    AssertionError failure(String problem) {
        return new AssertionError(String.join("; ", steps) + ": " + problem);
    }

    /** Leaves no thread paused after a failure. */
    @Override
    public void close() {
        racers.forEach(Racer::resume);
    }
}
