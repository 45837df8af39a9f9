package freyalab.ch08.eventreplay;

import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class EventReplayLab {
    public static final Lab<EventBus> LAB = Lab.define("ch08/event-replay", 5, EventBus.class)
            .title("A late subscriber misses the start")
            .takes(30, "generics, Consumer and Executor")
            .task("""
                    Give a late subscriber the last topic.retained() events of its topic, then the live ones:
                    in order, once each, never from inside on(), and never after off().
                    The executor runs work later. A listener that throws is reported to onFailure and harms no other.
                    """)
            .naive(NaiveEventBus.class)
            .fails("late-subscriber", "heard []")
            .fails("in-order", "heard [")
            .fails("declared-retention", "heard []")
            .fails("failing-listener", "heard []")
            .fails("emit-from-listener", "heard [reply, ")
            .nearMiss(
                    NearMisses.ReplaysInsideOn.class,
                    "It replays inside on(), so the listener runs before its owner is ready, and can recurse.",
                    "not-inside-on",
                    "off-stops-replay")
            .nearMiss(
                    NearMisses.DeferredReplay.class,
                    "Its replay travels apart from live events, so newer ones overtake it and off() cannot stop it.",
                    "in-order",
                    "off-stops-replay")
            .nearMiss(
                    NearMisses.RetainsByName.class,
                    "It does not go by topic.retained(), so it keeps the wrong events, or keeps them without bound.",
                    "declared-retention")
            .fills((parts, version) -> parts.withEventBus(version::create))
            .caughtBy(Invariant.EVENTS_ARRIVE)
            .reference(ReplayingEventBus.class);

    private EventReplayLab() {}
}
