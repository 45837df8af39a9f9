package freyalab.ch01.errortriage;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.provider.ErrorTriage;
import freyalab.provider.StructuredErrorTriage;

public final class ErrorTriageLab {
    public static final Lab<ErrorTriage> LAB = Lab.define("ch01/error-triage", 2, ErrorTriage.class)
            .title("An empty account is asked again and again")
            .takes(25, "HTTP status codes and JSON")
            .task("""
                    Give each failed response its ErrorKind, and the wait that the server asked for.
                    Read the body's codes first: insufficient_quota, API_KEY_INVALID, context_length_exceeded and
                    exceed_context_size_error. A code is the whole value of a field named code, type or reason.
                    Single words prove nothing, but a whole phrase may: for an overflow, look for
                    "maximum context length" and "input token count ... exceeds". Then the status.
                    Json.MAPPER, in freyalab.support, reads JSON.
                    Stretch: take the wait from retry-after-ms, a date or retryDelay too, and accept any shape of body.
                    408 is TIMEOUT, and 409 UNAVAILABLE. The code Arrearage is QUOTA. The codes content_filter and
                    data_inspection_failed, and "Content Exists Risk", are BLOCKED. "Range of input length" is OVERFLOW.
                    """)
            .naive(NaiveErrorTriage.class)
            .fails("empty-account", "got rate_limit (asked again), not quota")
            .fails("bad-key", "not auth")
            .fails("bad-request", "not bad_request")
            .fails("overflow", "not overflow")
            .fails("every-wait", "the wait was none")
            .fails("any-body", "not quota")
            .fails("not-a-bad-request", "not timeout")
            .nearMiss(
                    NearMisses.ByWords.class,
                    "Words decide, so a per-minute quota puts a model out and a 401 without the right word is retried.",
                    "rate-limit",
                    "bad-key",
                    "bad-request")
            .nearMiss(
                    NearMisses.StatusOnly.class,
                    "It reads only the status, but 429 and 400 each stand for several things.",
                    "empty-account",
                    "bad-key",
                    "overflow",
                    "every-wait",
                    "any-body",
                    "not-a-bad-request")
            .nearMiss(
                    NearMisses.IgnoresTheWait.class,
                    "It drops the server's wait, so every retry comes too soon and is refused again.",
                    "retry-after",
                    "every-wait")
            .fills((parts, version) -> parts.withErrorTriage(version::create))
            .caughtBy(Invariant.NEXT_TURN_WORKS)
            .reference(StructuredErrorTriage.class);

    private ErrorTriageLab() {}
}
