package freyalab.ch08.eventreplay;

import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;

public final class EventReplayLab {
    public static final Lab<EventBus> LAB = Lab.define("ch08/event-replay", 5, EventBus.class)
            .title("A late subscriber misses the start")
            .symptoms("""
                    After some restarts a plugin never gets the event that was sent at startup.
                    Billing sometimes charges nothing, depending on which part starts first.
                    """)
            .keywords("""
                    missed event, listener not called, subscribes late, initialisation order, pub/sub,
                    sticky event, flaky
                    """)
            .takes(30, "generics, Consumer and Executor")
            .task("""
                    Give a late subscriber the last topic.retained() events of its topic, then the live ones:
                    in order, once each, one at a time, never from inside on(), and never after off().
                    Keep no older events than those. The order between two topics is free.
                    The executor runs its tasks later, in any order.
                    A listener may call on, off and emit, and several threads may use the bus at once.
                    If a listener throws, give the exception to onFailure. No listener loses an event by that.
                    Stretch: if over 100,000 live events wait for a listener, unsubscribe it and tell onFailure once.
                    """)
            .naive(NaiveEventBus.class)
            .fails("late-subscriber", "heard []")
            .fails("not-inside-on", "heard []")
            .fails("off-stops-replay", "heard []")
            .fails("in-order", "heard [")
            .fails("declared-retention", "heard []")
            .fails("failing-listener", "heard []")
            .fails("emit-from-listener", "heard [reply, ")
            .fails("any-order", "heard")
            .fails("many-threads", "heard [")
            .fails("stuck-listener", "it heard")
            .nearMiss(
                    NearMisses.ReplaysInsideOn.class,
                    "It replays inside on(), so the listener runs before its owner is ready, and can recurse.",
                    "not-inside-on",
                    "off-stops-replay",
                    "any-order",
                    "many-threads")
            .nearMiss(
                    NearMisses.DeferredReplay.class,
                    "Its replay travels apart from live events, so newer ones overtake it and off() cannot stop it.",
                    "in-order",
                    "off-stops-replay",
                    "any-order",
                    "many-threads")
            .nearMiss(
                    NearMisses.RetainsByName.class,
                    "It does not go by topic.retained(), so it keeps the wrong events, or keeps them without bound.",
                    "declared-retention",
                    "any-order",
                    "many-threads",
                    "stuck-listener")
            .nearMiss(
                    NearMisses.WrapsTheListener.class,
                    "It stores a wrapper around the listener, so off() finds nothing to remove.",
                    "live-events",
                    "off-stops-replay",
                    "any-order")
            .alternative(ChainEventBus.class)
            .fills((parts, version) -> parts.withEventBus(version::create))
            .caughtBy(Invariant.EVENTS_ARRIVE)
            .reference(ReplayingEventBus.class);

    private EventReplayLab() {}
}
