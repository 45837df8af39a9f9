package freyalab.kit.work;

import freyalab.support.FreyaException;

/** The learner's file cannot be run at all. The message says why, and may take several lines. */
public final class RejectedException extends FreyaException {
    public RejectedException(String message) {
        super(message);
    }
}
