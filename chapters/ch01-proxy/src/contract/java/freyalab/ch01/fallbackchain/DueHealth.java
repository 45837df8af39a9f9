package freyalab.ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.provider.ErrorKind;
import freyalab.proxy.ModelHealth.State;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lesson's table of states, as a plain model to compare a chain with. */
final class DueHealth {
    private record Note(State state, Instant until) {}

    private final Clock clock;
    private final Map<Model, Note> notes = new HashMap<>();

    DueHealth(Clock clock) {
        this.clock = clock;
    }

    /** For a call that has just ended, in which each attempt took the same time. */
    void learnFrom(Call call, Duration attemptTime) {
        Instant ended =
                clock.instant().minus(attemptTime.multipliedBy(call.asked().size()));
        for (Call.Asked asked : call.asked()) {
            ended = ended.plus(attemptTime);
            ErrorKind kind = asked.behaviour().failure();
            if (asked.behaviour().answers()) {
                notes.remove(asked.model());
            } else if (kind == ErrorKind.AUTH || kind == ErrorKind.QUOTA) {
                notes.put(asked.model(), new Note(State.OUT, ended.plusSeconds(30 * 60)));
            } else if (kind != null && kind.isTemporary()) {
                notes.put(asked.model(), new Note(State.COOLING, ended.plusSeconds(5 * 60)));
            }
        }
    }

    State of(Model model) {
        Note note = notes.get(model);
        return note != null && clock.instant().isBefore(note.until()) ? note.state() : State.HEALTHY;
    }

    List<Model> order(List<Model> models) {
        return models.stream().sorted(Comparator.comparing(this::of)).toList();
    }

    /** The task leaves open which state holds at the very instant when one ends. */
    boolean aStateEndsNow() {
        return notes.values().stream().anyMatch(note -> note.until().equals(clock.instant()));
    }
}
