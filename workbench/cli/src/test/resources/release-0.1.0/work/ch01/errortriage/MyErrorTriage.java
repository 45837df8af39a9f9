package ch01.errortriage;

import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import freyalab.support.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Trusts what was written for programs before what was written for people: the body's codes, then the status. Words
 * decide only an overflow, for which many servers have no code.
 */
public final class MyErrorTriage implements ErrorTriage {
    private static final Map<String, ErrorKind> CODES = Map.of(
            "context_length_exceeded", ErrorKind.OVERFLOW,
            "exceed_context_size_error", ErrorKind.OVERFLOW,
            "insufficient_quota", ErrorKind.QUOTA,
            "api_key_invalid", ErrorKind.AUTH,
            "invalid_api_key", ErrorKind.AUTH,
            "authentication_error", ErrorKind.AUTH,
            "rate_limit_exceeded", ErrorKind.RATE_LIMIT,
            "rate_limit_error", ErrorKind.RATE_LIMIT,
            "content_filter", ErrorKind.BLOCKED,
            "content_policy_violation", ErrorKind.BLOCKED);

    private static final Pattern OVERFLOW = Pattern.compile(
            "maximum (context|prompt) length|(prompt|input) is too long|input token count.{0,40}exceeds"
                    + "|(exceed|greater than|longer than).{0,40}(context (length|window|size|limit)|model token limit)"
                    + "|context (length|window|size).{0,20}exceeded|context length of only",
            Pattern.CASE_INSENSITIVE);

    private final Clock clock;

    public MyErrorTriage(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Verdict classify(int status, Map<String, String> headers, String body) {
        JsonNode json = parse(body);
        Optional<Duration> wait = amount(headers.getOrDefault("retry-after-ms", ""), 1)
                .or(() -> amount(headers.getOrDefault("retry-after", ""), 1000))
                .or(() -> timeUntil(headers.getOrDefault("retry-after", "")))
                .or(() ->
                        values(json, "retryDelay").findFirst().flatMap(delay -> amount(delay.replace("s", ""), 1000)));
        return new Verdict(kind(status, json), wait.orElse(null));
    }

    private static ErrorKind kind(int status, JsonNode json) {
        List<String> codes = values(json, "code", "type", "reason", "status")
                .map(code -> code.toLowerCase(Locale.ROOT))
                .toList();
        for (String code : codes) {
            ErrorKind named = CODES.get(code);
            if (named != null) {
                return named;
            }
        }
        if (values(json, "message", "error", "detail", "raw").anyMatch(OVERFLOW.asPredicate())) {
            return ErrorKind.OVERFLOW;
        }
        // A gateway passes on the status that it was given as a code in the body.
        int reported = codes.stream()
                .filter(code -> code.matches("[45]\\d\\d"))
                .map(Integer::parseInt)
                .findFirst()
                .orElse(status);
        return switch (reported) {
            case 401, 403 -> ErrorKind.AUTH;
            case 402 -> ErrorKind.QUOTA;
            case 429 -> ErrorKind.RATE_LIMIT;
            default -> reported / 100 == 4 ? ErrorKind.BAD_REQUEST : ErrorKind.UNAVAILABLE;
        };
    }

    /** A body that is not a JSON object or array counts as a bare message. */
    private static JsonNode parse(String body) {
        JsonNode bare = Json.MAPPER.createObjectNode().put("message", body);
        try {
            JsonNode json = Json.MAPPER.readTree(body);
            return json.isContainer() ? json : bare;
        } catch (JacksonException notJson) {
            return bare;
        }
    }

    /** Searches at any depth, so it does not matter whether the error is bare, wrapped or inside an array. */
    private static Stream<String> values(JsonNode json, String... names) {
        return Arrays.stream(names)
                .flatMap(name -> json.findValues(name).stream())
                .filter(value -> value.isString() || value.isNumber())
                .map(JsonNode::asString);
    }

    private static Optional<Duration> amount(String number, int millisPerUnit) {
        if (!number.strip().matches("\\d{1,12}(\\.\\d+)?")) {
            return Optional.empty();
        }
        return Optional.of(Duration.ofMillis(Math.round(Double.parseDouble(number) * millisPerUnit)));
    }

    private Optional<Duration> timeUntil(String date) {
        try {
            var then = ZonedDateTime.parse(date.strip(), DateTimeFormatter.RFC_1123_DATE_TIME);
            Duration wait = Duration.between(clock.instant(), then.toInstant());
            return Optional.of(wait.isNegative() ? Duration.ZERO : wait);
        } catch (DateTimeParseException notADate) {
            return Optional.empty();
        }
    }
}
