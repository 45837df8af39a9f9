package freyalab.ch01.errortriage;

import static freyalab.provider.ErrorKind.AUTH;
import static freyalab.provider.ErrorKind.BAD_REQUEST;
import static freyalab.provider.ErrorKind.BLOCKED;
import static freyalab.provider.ErrorKind.OVERFLOW;
import static freyalab.provider.ErrorKind.QUOTA;
import static freyalab.provider.ErrorKind.RATE_LIMIT;
import static freyalab.provider.ErrorKind.TIMEOUT;
import static freyalab.provider.ErrorKind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

@Contract
record ErrorTriageContract(Version<ErrorTriage> triages, Random random) {
    private static final Instant NOW = Instant.parse("2030-03-15T12:00:00Z");

    @Rule(number = 1, id = "outage", says = "A 5xx, or an unknown error inside a 200, is unavailable.")
    void outage() {
        assertKind(UNAVAILABLE, 500, error(anything(), "'type':'server_error'"));
        assertKind(UNAVAILABLE, 502, "<html><body>" + anything() + "</body></html>");
        assertKind(UNAVAILABLE, random.nextInt(503, 530), "");
        assertKind(UNAVAILABLE, 200, error(anything()));
    }

    @Rule(number = 2, id = "empty-account", says = "A 402, or the code insufficient_quota, is quota.")
    void emptyAccount() {
        assertKind(QUOTA, 429, error(anything(), "'code':'insufficient_quota'"));
        assertKind(QUOTA, 429, error(anything(), "'type':'insufficient_quota'"));
        assertKind(QUOTA, 402, error(anything()));
    }

    @Rule(number = 3, id = "rate-limit", says = "Any other 429 is a rate limit, whatever its words.")
    void rateLimit() {
        assertKind(RATE_LIMIT, 429, error(anything()));
        assertKind(RATE_LIMIT, 429, error("Quota exceeded: " + number() + " requests per minute", "'code':429"));
        assertKind(RATE_LIMIT, 429, "Too Many Requests");
    }

    @Rule(number = 4, id = "bad-key", says = "A 401, a 403, or the reason API_KEY_INVALID is auth.")
    void badKey() {
        assertKind(AUTH, 401, error("bad token"));
        assertKind(AUTH, 403, error(anything()));
        assertKind(AUTH, 400, error(anything(), "'code':400", "'details':[{'reason':'API_KEY_INVALID'}]"));
    }

    @Rule(number = 5, id = "bad-request", says = "A 4xx with no known code or phrase is a bad request.")
    void badRequest() {
        assertKind(BAD_REQUEST, 400, error("insufficient tool messages after call " + number()));
        assertKind(BAD_REQUEST, 400, error("max_tokens must be below " + number(), "'type':'invalid_request_error'"));
        assertKind(BAD_REQUEST, 400, error("no tool is named insufficient_quota"));
        assertKind(BAD_REQUEST, List.of(404, 405, 415, 422).get(random.nextInt(4)), error(anything()));
    }

    @Rule(number = 6, id = "overflow", says = "An overflow is known by its code or its phrase, under any status.")
    void overflow() {
        for (int status : List.of(400, 500, 200)) {
            assertKind(OVERFLOW, status, error(anything(), "'code':'context_length_exceeded'"));
            assertKind(OVERFLOW, status, error(anything(), "'type':'exceed_context_size_error'"));
            assertKind(OVERFLOW, status, error("The maximum context length is " + number() + " tokens."));
            assertKind(OVERFLOW, status, error("The input token count (" + number() + ") exceeds the maximum."));
        }
    }

    @Rule(number = 7, id = "retry-after", says = "Retry-After in seconds is the wait; without it there is none.")
    void retryAfter() {
        int seconds = number();
        assertWait(Duration.ofSeconds(seconds), Map.of("retry-after", "" + seconds), "");
        assertWait(null, Map.of(), error(anything()));
    }

    @Rule(
            number = 8,
            id = "every-wait",
            says = "A wait can also be retry-after-ms, a date, or retryDelay in the body.",
            stretch = true)
    void everyWait() {
        int n = number();
        assertWait(Duration.ofMillis(n), Map.of("retry-after-ms", "" + n), "");
        assertWait(Duration.ofMillis(n), Map.of("retry-after-ms", "" + n, "retry-after", "1"), "");
        assertWait(Duration.ofSeconds(n), Map.of("retry-after", date(n)), "");
        assertWait(
                Duration.ofMillis(n * 1000L + 500),
                Map.of(),
                error("wait", "'details':[{'retryDelay':'" + n + ".5s'}]"));
        assertWait(null, Map.of("retry-after", "soon"), "");
        Duration past = classify(429, Map.of("retry-after", date(-n)), "").retryAfter();
        if (past != null && !past.isZero()) {
            fail("Retry-After was %d s in the past: the wait was %s, not zero or none", n, past);
        }
    }

    @Rule(
            number = 9,
            id = "any-body",
            says = "An error can be bare or in an array, and no body makes the triage throw.",
            stretch = true)
    void anyBody() {
        assertKind(QUOTA, 429, "{\"code\":\"insufficient_quota\"}");
        assertKind(QUOTA, 429, "[" + error(anything(), "'code':'insufficient_quota'") + "]");
        for (String body :
                List.of("null", "[]", "7", "{\"error\":", "{\"error\":null}", error("", "'code':{}", "'type':null"))) {
            assertKind(UNAVAILABLE, 503, body);
        }
    }

    @Rule(
            number = 10,
            id = "not-a-bad-request",
            says = "A 408, a 409, an unpaid bill, moderation and DashScope's overflow are not bad requests.",
            stretch = true)
    void notABadRequest() {
        assertKind(TIMEOUT, 408, error(anything()));
        assertKind(UNAVAILABLE, 409, error(anything()));
        assertKind(QUOTA, 400, error(anything(), "'code':'Arrearage'"));
        assertKind(BLOCKED, 400, error(anything(), "'code':'content_filter'"));
        assertKind(BLOCKED, 400, error(anything(), "'code':'data_inspection_failed'"));
        assertKind(BLOCKED, 400, error("Content Exists Risk", "'code':'invalid_request_error'"));
        assertKind(OVERFLOW, 400, error("Range of input length should be [1, " + number() * 1024 + "]"));
        assertKind(BAD_REQUEST, 400, error("Range of max_tokens should be [1, " + number() * 1024 + "]"));
    }

    private void assertKind(ErrorKind expected, int status, String body) {
        ErrorKind got = classify(status, Map.of(), body).kind();
        if (got != expected) {
            fail(
                    "status %d with body %s: got %s, not %s",
                    status, body, withConsequence(got), withConsequence(expected));
        }
    }

    private static String withConsequence(ErrorKind kind) {
        return kind.id()
                + switch (kind) {
                    case AUTH, QUOTA -> " (no retry, and other models go first)";
                    case RATE_LIMIT, UNAVAILABLE, TIMEOUT, TRUNCATED -> " (asked again)";
                    case OVERFLOW -> " (the history is compacted)";
                    case BAD_REQUEST, BLOCKED, PROTOCOL -> " (not asked again)";
                };
    }

    private void assertWait(@Nullable Duration expected, Map<String, String> headers, String body) {
        Duration got = classify(429, headers, body).retryAfter();
        if (!Objects.equals(got, expected)) {
            fail(
                    "status 429 at %s with headers %s %s: the wait was %s, not %s",
                    NOW, headers, body, show(got), show(expected));
        }
    }

    private static String show(@Nullable Duration wait) {
        return wait == null ? "none" : wait.toMillis() + " ms";
    }

    private ErrorTriage.Verdict classify(int status, Map<String, String> headers, String body) {
        return triages.create(Clock.fixed(NOW, ZoneOffset.UTC)).classify(status, headers, body);
    }

    private static String date(int secondsFromNow) {
        return DateTimeFormatter.RFC_1123_DATE_TIME.format(
                NOW.plusSeconds(secondsFromNow).atOffset(ZoneOffset.UTC));
    }

    /** The fields are JSON with single quotes. */
    private static String error(String message, String... fields) {
        String more = fields.length == 0 ? "" : "," + String.join(",", fields);
        return ("{'error':{'message':'" + message + "'" + more + "}}").replace('\'', '"');
    }

    /** A message that says nothing of the cause. */
    private String anything() {
        return List.of("request failed", "请求失败", "see ticket").get(random.nextInt(3)) + " #" + number();
    }

    private int number() {
        return random.nextInt(2, 400);
    }
}
