package freyalab.stream;

import freyalab.support.FreyaException;

/** A server kept sending without ending its event. The stream cannot be read any further. */
public final class EventTooLargeException extends FreyaException {
    public EventTooLargeException(int limit) {
        super("the server sent an event larger than the limit of " + limit + " bytes");
    }
}
