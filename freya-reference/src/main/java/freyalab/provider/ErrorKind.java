package freyalab.provider;

import freyalab.support.Api;
import java.util.Locale;

/** What went wrong with a model call, as far as it decides what to do next. */
@Api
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

    /** Whether the same call may succeed a little later. */
    public boolean isTemporary() {
        return switch (this) {
            case RATE_LIMIT, UNAVAILABLE, TIMEOUT, TRUNCATED -> true;
            case AUTH, QUOTA, OVERFLOW, BAD_REQUEST, BLOCKED, PROTOCOL -> false;
        };
    }

    /** The name in output, such as {@code rate_limit}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
