package freyalab.session;

import freyalab.support.Slot;
import java.util.List;
import java.util.function.Function;

/** The sessions that are in memory. Safe for any thread. */
public interface LoadedSessions {
    /** Makes a cache that loads its sessions from this shelf. */
    Slot<Function<Shelf<?>, LoadedSessions>> SLOT = new Slot<>("loadedSessions");

    /** How many sessions the agent keeps, unless more than that are in use. */
    int CAPACITY = 32;

    /** The stored sessions. */
    List<String> ids();

    /**
     * The one copy of a session, as the shelf loaded it. It is in use until each call has had its {@link #release}. A
     * call whose load fails throws the shelf's exception, and needs no release.
     */
    Object acquire(String id);

    void release(String id);
}
