package freyalab.ch08.eventreplay;

import static org.assertj.core.api.Assertions.fail;

import freyalab.ch08.wire.Shown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records what it hears from any thread, and pauses a racer that calls it or compares it. */
final class RaceListener implements Consumer<Integer> {
    final List<Integer> heard = Collections.synchronizedList(new ArrayList<>());
    private final AtomicInteger callers = new AtomicInteger();
    private final AtomicBoolean overlapped = new AtomicBoolean();

    @Override
    public void accept(Integer event) {
        if (callers.incrementAndGet() > 1) {
            overlapped.set(true);
        }
        heard.add(event);
        Pause.once();
        callers.decrementAndGet();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Pause.once();
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    void assertHeard(String race, List<Integer> expected) {
        if (!heard.equals(expected)) {
            fail("%s: heard [%s], not [%s]", race, show(heard), show(expected));
        }
        if (overlapped.get()) {
            fail("%s: two threads were inside one listener at once", race);
        }
    }

    private static String show(List<Integer> events) {
        return Shown.list(events, ", ", String::valueOf);
    }
}
