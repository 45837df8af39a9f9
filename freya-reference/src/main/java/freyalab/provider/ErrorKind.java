package freyalab.provider;

import java.util.Locale;

/** What went wrong with a model call, as far as it decides what to do next. */
public enum ErrorKind {
    AUTH,
    QUOTA,
    RATE_LIMIT,
    OVERFLOW,
    UNAVAILABLE,
    TIMEOUT,
    TRUNCATED,
    BAD_REQUEST,
    BLOCKED,
    PROTOCOL;

    /** The name in output, such as {@code rate_limit}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
