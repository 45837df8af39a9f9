package freyalab.ch01.errortriage;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.provider.ErrorTriage;
import freyalab.provider.StructuredErrorTriage;

public final class ErrorTriageLab {
    public static final Lab<ErrorTriage> LAB = Lab.define("ch01/error-triage", 2, ErrorTriage.class)
            .title("An empty account is asked again and again")
            .symptoms("""
                    Every call fails with 429 Too Many Requests, and waiting does not help.
                    The client keeps retrying "You exceeded your current quota" (insufficient_quota).
                    Users are told that the service is busy, when the API key is wrong or the credit has run out.
                    """)
            .keywords("rate limit, throttled, retry storm, Retry-After, backoff, 401 Unauthorized, 402, 403, balance")
            .takes(25, "HTTP status codes and JSON")
            .task("""
                    Give each failed response its ErrorKind. Never throw: a body may be any JSON, any text, or nothing.
                    First the codes. A code is the whole value of a JSON field named code, type or reason, at any depth:
                    insufficient_quota is QUOTA, API_KEY_INVALID is AUTH, and context_length_exceeded and
                    exceed_context_size_error are OVERFLOW. Json.MAPPER, in freyalab.support, reads JSON.
                    Then whole phrases, in any letter case, in one field named message or error, or in a body that is
                    no JSON: "maximum context length" and "input token count ... exceeds" are OVERFLOW. Then the status:
                    401 and 403 are AUTH, 402 QUOTA, 429 RATE_LIMIT, other 4xx BAD_REQUEST, and the rest UNAVAILABLE.
                    Whatever the kind, the wait is Retry-After in whole seconds, or null if there is no such number.
                    Stretch: read the other forms of a wait, and the other codes, phrases and 4xx, from the lesson.
                    """)
            .naive(NaiveErrorTriage.class)
            .fails("empty-account", "got rate_limit (asked again), not quota")
            .fails("bad-key", "not auth")
            .fails("bad-request", "not bad_request")
            .fails("overflow", "not overflow")
            .fails("every-wait", "the wait was none")
            .fails("any-body", "not quota")
            .fails("any-response", "got")
            .fails("not-a-bad-request", "not timeout")
            .nearMiss(
                    NearMisses.ByWords.class,
                    "Words decide, so a per-minute quota puts a model out and a 401 without the right word is retried.",
                    "rate-limit",
                    "bad-key",
                    "bad-request",
                    "any-body",
                    "any-response",
                    "not-a-bad-request")
            .nearMiss(
                    NearMisses.StatusOnly.class,
                    "It reads only the status, but 429 and 400 each stand for several things.",
                    "empty-account",
                    "bad-key",
                    "overflow",
                    "every-wait",
                    "any-body",
                    "any-response",
                    "not-a-bad-request")
            .nearMiss(
                    NearMisses.IgnoresTheWait.class,
                    "It drops the server's wait, so every retry comes too soon and is refused again.",
                    "retry-after",
                    "any-response",
                    "every-wait",
                    "not-a-bad-request")
            .nearMiss(
                    NearMisses.WaitsOnlyFor429.class,
                    "It reads Retry-After only for a 429, so a server that is down for maintenance is asked too soon.",
                    "retry-after",
                    "any-response",
                    "every-wait",
                    "not-a-bad-request")
            .nearMiss(
                    NearMisses.BlamesTheRequest.class,
                    "It calls an unknown error inside a 200 a bad request, so a stream that broke is never retried.",
                    "outage",
                    "any-response",
                    "not-a-bad-request")
            .alternative(TableTriage.class)
            .fills((parts, version) -> parts.withErrorTriage(version::create))
            .caughtBy(Invariant.NEXT_TURN_WORKS)
            .reference(StructuredErrorTriage.class);

    private ErrorTriageLab() {}
}
