package freyalab.kit.scripted;

import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request that the provider will not answer, and the error that it sends back. */
final class Refusal extends FreyaException {
    /** The code for an empty account. */
    static final String QUOTA = "insufficient_quota";

    private final int status;
    private final String code;
    private final @Nullable Duration retryAfter;

    Refusal(int status, String code, String message) {
        this(status, code, message, null);
    }

    Refusal(Fault.Status fault) {
        this(fault.status(), fault.code(), "An injected fault: status " + fault.status() + ".", fault.retryAfter());
    }

    private Refusal(int status, String code, String message, @Nullable Duration retryAfter) {
        super(message);
        this.status = status;
        this.code = code;
        this.retryAfter = retryAfter;
    }

    static Refusal invalid(String message) {
        return new Refusal(400, "invalid_value", message);
    }

    int status() {
        return status;
    }

    String code() {
        return code;
    }

    Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    String labelledMessage() {
        return DemoModel.LABEL + getMessage();
    }
}
