package freyalab.kit.audit;

import freyalab.support.FreyaException;

/** The agent could not manage a turn with no fault. The message gives the cause. */
public final class NotConnectedException extends FreyaException {
    private final transient Run run;

    NotConnectedException(String cause, Run run) {
        super(cause);
        this.run = run;
    }

    public Run run() {
        return run;
    }
}
