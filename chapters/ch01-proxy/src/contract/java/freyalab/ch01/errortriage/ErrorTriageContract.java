package freyalab.ch01.errortriage;

import static freyalab.provider.ErrorKind.AUTH;
import static freyalab.provider.ErrorKind.BAD_REQUEST;
import static freyalab.provider.ErrorKind.OVERFLOW;
import static freyalab.provider.ErrorKind.QUOTA;
import static freyalab.provider.ErrorKind.RATE_LIMIT;
import static freyalab.provider.ErrorKind.TIMEOUT;
import static freyalab.provider.ErrorKind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch01.sample.Texts;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.time.VirtualClock;
import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Contract
record ErrorTriageContract(Version<ErrorTriage> triages, Random random) {
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    @Rule(number = 1, id = "outage", says = "A 5xx, or an unknown error inside a 200, is unavailable.")
    void outage() {
        assertKind(UNAVAILABLE, 500, error(anything(), "'type':'server_error'"));
        assertKind(UNAVAILABLE, 502, "<html><body>" + anything() + "</body></html>");
        IntStream.range(500, 600).forEach(status -> assertKind(UNAVAILABLE, status, ""));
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
        String detail = "'details':[{'message':'the request rate exceeds the limit'}]";
        assertKind(RATE_LIMIT, 429, error("Input token count: " + number(), detail));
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
        IntStream.range(404, 500)
                .filter(status -> ResponseGenerator.kindOf(status) == BAD_REQUEST)
                .forEach(status -> assertKind(BAD_REQUEST, status, error(anything())));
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

    @Rule(number = 7, id = "retry-after", says = "Retry-After in seconds is the wait, whatever the status.")
    void retryAfter() {
        ErrorTriage triage = triages.create(new VirtualClock());
        for (int status : List.of(429, 503, 200, 400, 401, 402)) {
            for (int seconds : List.of(number(), 0, 86_400 + number())) {
                assertWait(triage, Duration.ofSeconds(seconds), status, Map.of("retry-after", "" + seconds), "");
            }
            assertWait(triage, null, status, Map.of(), error(anything()));
        }
        for (String nonsense : List.of("soon", "", "-" + number(), "NaN", "v" + number() + "x")) {
            assertWait(triage, null, 429, Map.of("retry-after", nonsense), "");
        }
        // The core need not understand these, but they must not make it throw, or wait for less than no time.
        for (String odd : List.of("9".repeat(19), "9".repeat(30), "1.5", "Fri, 15 Mar 2030 12:00:00 GMT")) {
            Duration wait = triage.classify(429, Map.of("retry-after", odd), "").retryAfter();
            if (wait != null && wait.isNegative()) {
                fail("Retry-After was %s: the wait was %s, which is negative", odd, wait);
            }
        }
    }

    @Rule(
            number = 8,
            id = "any-body",
            says = "An error can be bare, in an array or long, and no body makes the triage throw.")
    void anyBody() {
        assertKind(QUOTA, 429, "{\"message\":\"" + anything() + "\",\"code\":\"insufficient_quota\"}");
        assertKind(QUOTA, 429, "[" + error(anything(), "'code':'insufficient_quota'") + "]");
        String trace = "'trace':'" + "~".repeat(random.nextInt(66_000, 70_000)) + "'";
        assertKind(QUOTA, 429, error(anything(), trace, "'code':'insufficient_quota'"));
        assertKind(OVERFLOW, 400, error(anything(), trace, "'inner':{'message':'over the maximum context length'}"));
        assertKind(OVERFLOW, 400, error(anything(), "'error':'over the maximum context length'"));
        assertKind(OVERFLOW, 400, error("~".repeat(9_000) + " over the maximum context length"));
        for (String body : List.of(
                "",
                " ",
                "null",
                "[]",
                "{}",
                "7",
                "\"text\"",
                "{\"error\":",
                "{\"error\":null}",
                "{\"error\":[null]}",
                "{\"message\":{},\"error\":{\"message\":[7],\"details\":7}}",
                "[".repeat(1_100),
                error("", "'code':{}", "'type':null", "'reason':[]"),
                error("", "'code':" + "9".repeat(30)))) {
            assertKind(UNAVAILABLE, 503, body);
            assertKind(AUTH, 401, body);
            assertKind(RATE_LIMIT, 429, body);
            assertKind(BAD_REQUEST, 400, body);
        }
    }

    @Rule(
            number = 9,
            id = "any-response",
            says = "In any response a code comes first, then a phrase, and then the status.")
    void anyResponse() {
        assertGenerated(200, ResponseGenerator.CORE);
    }

    @Rule(
            number = 10,
            id = "every-wait",
            says = "A wait can also be retry-after-ms, a date, or retryDelay in the body.",
            stretch = true)
    void everyWait() {
        var clock = new VirtualClock();
        ErrorTriage triage = triages.create(clock);
        for (int status : List.of(429, 503)) {
            clock.advance(Duration.ofSeconds(random.nextInt(1, 10_000_000)));
            int n = number();
            String delay = error(anything(), "'details':[{},{'retryDelay':'" + (n + 1) + ".5s'}]");
            Map<String, String> millis = Map.of("retry-after-ms", "" + n, "retry-after", "1");
            assertWait(triage, Duration.ofMillis(n), status, Map.of("retry-after-ms", "" + n), "");
            assertWait(triage, Duration.ofMillis(n), status, millis, delay);
            assertWait(
                    triage, Duration.ofSeconds(n), status, Map.of("retry-after-ms", "x", "retry-after", "" + n), delay);
            assertWait(triage, Duration.ofSeconds(n), status, Map.of("retry-after", date(clock, n)), delay);
            assertWait(triage, null, status, Map.of("retry-after", date(clock, -n)), "");
            assertWait(triage, Duration.ofMillis(n * 1000L + 1500), status, Map.of("retry-after", "soon"), delay);
            assertWait(triage, Duration.ofSeconds(n), status, Map.of(), error("", "'retryDelay':'" + n + "s'"));
            assertWait(triage, null, status, Map.of(), error("", "'retryDelay':'soon'"));
        }
    }

    @Rule(
            number = 11,
            id = "not-a-bad-request",
            says = "A 408, a 409, an unpaid bill, moderation and other known 4xx are not bad requests.",
            stretch = true)
    void notABadRequest() {
        assertKind(TIMEOUT, 408, error(anything()));
        assertKind(UNAVAILABLE, 409, error(anything()));
        assertKind(RATE_LIMIT, 400, error(anything(), "'code':429"));
        assertKind(UNAVAILABLE, 400, error(anything(), "'code':" + random.nextInt(500, 600)));
        Map<String, String> retry = Map.of("x-should-retry", "true");
        ErrorTriage triage = triages.create(new VirtualClock());
        new Response(400, retry, error(anything()), UNAVAILABLE, null).check(triage);
        new Response(429, retry, error(anything()), RATE_LIMIT, null).check(triage);
        assertGenerated(50, ResponseGenerator.STRETCH);
    }

    private void assertGenerated(int cases, ResponseGenerator.Signs signs) {
        Property.forAll(random, cases, choices -> new ResponseGenerator(choices, signs).responses(), responses -> {
            ErrorTriage triage = triages.create(new VirtualClock());
            responses.forEach(response -> response.check(triage));
        });
    }

    private void assertKind(ErrorKind due, int status, String body) {
        new Response(status, Map.of(), body, due, null).check(triages.create(new VirtualClock()));
    }

    private static void assertWait(
            ErrorTriage triage, @Nullable Duration due, int status, Map<String, String> headers, String body) {
        var response = new Response(status, headers, body, ResponseGenerator.kindOf(status), due);
        response.checkWait(triage.classify(status, headers, body).retryAfter());
    }

    private static String date(VirtualClock clock, int secondsFromNow) {
        return HTTP_DATE.format(clock.instant().plusSeconds(secondsFromNow));
    }

    /** The fields are JSON with single quotes. */
    private static String error(String message, String... fields) {
        String more = fields.length == 0 ? "" : "," + String.join(",", fields);
        return ("{'error':{'message':'" + message + "'" + more + "}}").replace('\'', '"');
    }

    /** A message that says nothing of the cause. */
    private String anything() {
        return List.of("request failed", "请求失败", "see ticket").get(random.nextInt(3)) + " " + Texts.word(random);
    }

    private int number() {
        return random.nextInt(2, 400);
    }
}
