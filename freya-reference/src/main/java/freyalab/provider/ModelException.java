package freyalab.provider;

import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model call failed. The message is one line and never holds a key. */
public final class ModelException extends FreyaException {
    private final ErrorKind kind;
    private final @Nullable Duration retryAfter;

    public ModelException(ErrorKind kind, String message) {
        this(kind, message, null);
    }

    public ModelException(ErrorKind kind, String message, @Nullable Duration retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public ErrorKind kind() {
        return kind;
    }

    /** The wait that the server asked for. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
