package freyalab.ch06.coldsessions;

import freyalab.kit.lab.Lab;
import freyalab.session.LoadedSessions;
import freyalab.session.SessionCache;

public final class ColdSessionsLab {
    public static final Lab<Cache> LAB = Lab.define("ch06/cold-sessions", 5, Cache.class)
            .title("Memory grows with every user who ever came")
            .takes(25, "HashMap and LinkedHashMap")
            .task("""
                    Load a session only when it is acquired, and keep at most `capacity` of them in memory.
                    Never evict one that is in use, even if that takes you over the capacity for a while.
                    """)
            .naive(NaiveCache.class)
            .fails("cheap-start", "loaded")
            .fails("bounded", "still in memory")
            .fails("slow-load", "had to wait")
            .nearMiss(
                    NearMisses.NeverEvicts.class,
                    "It loads lazily but never lets go, so it starts quickly and fills up later.",
                    "bounded")
            .nearMiss(
                    NearMisses.EvictsInUse.class,
                    "It evicts a session that is in use, and the next request gets a second copy of it.",
                    "in-use-stays")
            .nearMiss(
                    NearMisses.KeepsNothing.class,
                    "It drops a session on release, so every turn reads the whole history again.",
                    "stays-warm",
                    "least-recent")
            .fills((parts, version) ->
                    parts.wire(LoadedSessions.SLOT, w -> shelf -> version.create(shelf, LoadedSessions.CAPACITY)))
            .reference(SessionCache.class);

    private ColdSessionsLab() {}
}
