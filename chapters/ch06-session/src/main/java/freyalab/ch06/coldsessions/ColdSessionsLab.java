package freyalab.ch06.coldsessions;

import freyalab.kit.lab.Lab;
import freyalab.session.LoadedSessions;
import freyalab.session.SessionCache;

public final class ColdSessionsLab {
    public static final Lab<Cache> LAB = Lab.define("ch06/cold-sessions", 5, Cache.class)
            .title("Memory grows with every user who ever came")
            .symptoms("""
                    The server takes longer to start every month, although the traffic is the same.
                    Memory keeps growing until the server dies with "OutOfMemoryError: Java heap space".
                    """)
            .keywords("memory leak, OOM, out of memory, RAM, slow startup, boot, loads all sessions, lazy loading, LRU")
            .takes(25, "HashMap and LinkedHashMap")
            .task("""
                    Load a session only when it is acquired, and once, however many threads ask for it together.
                    Keep at most `capacity` sessions in memory, those in use included, and evict only to make room.
                    Never evict one that is in use, even if that takes you over the capacity for a while.
                    If a load throws, even an Error, acquire() throws the same, and the session takes no place
                    and has no user. ids() lists what the shelf has now.
                    Stretch: evict the session that was released longest ago. Let no load hold up other sessions.
                    A thread that waits for a load already counts as a user.
                    """)
            .naive(NaiveCache.class)
            .fails("cheap-start", "loaded")
            .fails("bounded", "still in memory")
            .fails("any-requests", "still in memory")
            .fails("check-then-act", "over its capacity")
            .fails("slow-load", "had to wait")
            .nearMiss(
                    NearMisses.NeverEvicts.class,
                    "It loads lazily but never lets go, so it starts quickly and fills up later.",
                    "bounded",
                    "any-requests",
                    "check-then-act")
            .nearMiss(
                    NearMisses.EvictsInUse.class,
                    "It evicts a session that is in use, and the next request gets a second copy of it.",
                    "one-copy",
                    "bounded",
                    "in-use-stays",
                    "any-requests",
                    "check-then-act",
                    "least-recent")
            .nearMiss(
                    NearMisses.KeepsNothing.class,
                    "It drops a session on release, so every turn reads the whole history again.",
                    "stays-warm",
                    "bounded",
                    "any-requests",
                    "least-recent")
            .nearMiss(
                    NearMisses.CountsBeforeLoading.class,
                    "It counts a user before the load. If that throws, the session is in use for ever.",
                    "any-requests",
                    "least-recent",
                    "slow-load")
            .nearMiss(
                    NearMisses.OneLock.class,
                    "It is safe. But it loads under its one lock, and orders the sessions by acquire, not by release.",
                    "least-recent",
                    "slow-load")
            .nearMiss(
                    NearMisses.ReleasesWithoutTheLock.class,
                    "It locks in acquire but not in release, though both change the same maps.",
                    "one-copy",
                    "check-then-act",
                    "least-recent",
                    "slow-load")
            .alternative(FutureCache.class)
            .fills((parts, version) ->
                    parts.wire(LoadedSessions.SLOT, w -> shelf -> version.create(shelf, LoadedSessions.CAPACITY)))
            .reference(SessionCache.class);

    private ColdSessionsLab() {}
}
