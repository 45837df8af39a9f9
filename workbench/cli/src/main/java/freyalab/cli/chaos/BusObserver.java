package freyalab.cli.chaos;

import freyalab.event.EventBus;
import freyalab.event.Topic;
import freyalab.tool.ToolStatus;
import java.util.ArrayList;
import java.util.List;

/** A host that announces each turn on a retained topic, and an inspector that comes late. For one start of the agent. */
final class BusObserver {
    private static final Topic<Integer> TURNS = new Topic<>("chaos:turn", Integer.class, 2);

    private final EventBus bus;
    private final Journal journal;
    private final List<Integer> turnsDue = new ArrayList<>();
    private final List<Integer> turnsHeard = new ArrayList<>();
    private final List<ToolStatus> statusesDue = new ArrayList<>();
    private final List<ToolStatus> statusesHeard = new ArrayList<>();
    private boolean joined;

    BusObserver(EventBus bus, Journal journal) {
        this.bus = bus;
        this.journal = journal;
    }

    void join() {
        if (joined) {
            return;
        }
        joined = true;
        bus.on(TURNS, turnsHeard::add);
        bus.on(ToolStatus.TOPIC, status -> {
            throw new IllegalStateException("this listener always throws");
        });
        bus.on(ToolStatus.TOPIC, statusesHeard::add);
    }

    void announce(int turn) {
        turnsDue.add(turn);
        if (!joined && turnsDue.size() > TURNS.retained()) {
            turnsDue.remove(0);
        }
        bus.emit(TURNS, turn);
    }

    void userSaw(List<ToolStatus> statuses) {
        if (joined) {
            statusesDue.addAll(statuses);
        }
    }

    /** Call this once the background has nothing left to deliver. */
    void check() {
        if (joined && !turnsHeard.equals(turnsDue)) {
            journal.broken(
                    Invariant.EVENTS_ARRIVE,
                    "the inspector should have heard of turns " + turnsDue + ", and heard of " + turnsHeard);
        }
        if (!statusesHeard.equals(statusesDue)) {
            journal.broken(
                    Invariant.EVENTS_ARRIVE,
                    "the user saw " + statusesDue.size() + " tool events, and the inspector heard "
                            + statusesHeard.size() + " that are not the same");
        }
    }
}
