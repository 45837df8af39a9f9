package freyalab.support;

import org.jspecify.annotations.Nullable;

/** A failure that is not a bug. Its message names the cause and is fit to show without a stack trace. */
@Api
public class FreyaException extends RuntimeException {
    public FreyaException(String message) {
        super(message);
    }

    public FreyaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
