package freyalab.kit.text;

import freyalab.support.FreyaException;

/** The command was given something that it cannot work with. The process exits with 2. */
public final class UsageException extends FreyaException {
    public UsageException(String message) {
        super(message);
    }
}
