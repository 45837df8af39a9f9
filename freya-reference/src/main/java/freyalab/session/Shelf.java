package freyalab.session;

import java.util.List;

/** Where a {@link SessionCache} gets its sessions. */
public interface Shelf<S> {
    /** The stored sessions. Cheap. */
    List<String> ids();

    /** Reads a whole session, or makes an empty one for a new id. Slow, and the result may be large. */
    S load(String id);
}
