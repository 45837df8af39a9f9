package freyalab.kit.text;

import freyalab.support.FreyaException;

/** The program that read standard output has ended, as {@code head} does. The process exits with 141, and is quiet. */
public final class ClosedPipeException extends FreyaException {
    ClosedPipeException() {
        super("the reader of standard output has closed it");
    }
}
