package freyalab.structured;

import freyalab.support.Api;
import freyalab.support.FreyaException;

/** A model answered, but not with a value that fits the schema. */
@Api
public final class InvalidAnswerException extends FreyaException {
    public InvalidAnswerException(String message) {
        super(message);
    }
}
