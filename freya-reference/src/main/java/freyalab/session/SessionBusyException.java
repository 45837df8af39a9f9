package freyalab.session;

import freyalab.support.FreyaException;

/** Another process has the session open for writing. */
public final class SessionBusyException extends FreyaException {
    public SessionBusyException(String id) {
        super("session \"" + id + "\" is in use by another process; close it there, or choose another session");
    }
}
