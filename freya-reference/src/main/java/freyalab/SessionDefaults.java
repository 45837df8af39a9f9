package freyalab;

import freyalab.session.LoadedSessions;
import freyalab.session.RecordLog;
import freyalab.session.SessionCache;
import freyalab.session.SessionLocks;
import freyalab.session.SessionLog;
import freyalab.session.SessionStore;
import freyalab.session.Storage;
import freyalab.session.WriteLocks;

/** The parts that store sessions. */
final class SessionDefaults {
    private SessionDefaults() {}

    static Parts addTo(Parts parts) {
        return parts.wire(WriteLocks.SLOT, w -> new SessionLocks(w.get(Storage.SLOT)))
                .wire(RecordLog.SLOT, w -> id -> new SessionLog(w.get(Storage.SLOT), id, w.warnings()))
                .with(LoadedSessions.SLOT, shelf -> new SessionCache<>(shelf, LoadedSessions.CAPACITY))
                .wire(SessionStore.SLOT, SessionDefaults::sessionStore);
    }

    private static SessionStore sessionStore(Wiring w) {
        return new SessionStore(
                w.get(Storage.SLOT), w.get(WriteLocks.SLOT), w.get(RecordLog.SLOT), w.get(LoadedSessions.SLOT));
    }
}
