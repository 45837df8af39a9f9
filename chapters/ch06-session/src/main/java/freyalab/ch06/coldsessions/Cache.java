package freyalab.ch06.coldsessions;

import java.util.List;

/**
 * The sessions that are in memory. Safe for any thread. Implementations take the {@link freyalab.session.Shelf} to load
 * from, and a capacity: how many sessions to keep, unless more than that are in use.
 */
public interface Cache {
    /** The stored sessions. */
    List<String> ids();

    /** The one copy of a session. It is in use until each call has had its {@link #release}. */
    Object acquire(String id);

    void release(String id);
}
