package freyalab.cli.serve;

import freyalab.support.FreyaException;

/** A request that is answered with an error status. */
final class Rejection extends FreyaException {
    private final int status;

    Rejection(int status, String message) {
        super(message);
        this.status = status;
    }

    int status() {
        return status;
    }
}
