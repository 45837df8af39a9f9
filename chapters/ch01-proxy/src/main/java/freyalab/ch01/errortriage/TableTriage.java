package freyalab.ch01.errortriage;

import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import freyalab.support.Json;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the body token by token, looks each code up in one table, and searches each message for the phrases. */
public final class TableTriage implements ErrorTriage {
    private static final Map<String, ErrorKind> KINDS = new HashMap<>();

    static {
        means(ErrorKind.AUTH, "API_KEY_INVALID", "401", "403");
        means(ErrorKind.QUOTA, "insufficient_quota", "Arrearage", "402");
        means(ErrorKind.OVERFLOW, "context_length_exceeded", "exceed_context_size_error");
        means(ErrorKind.BLOCKED, "content_filter", "data_inspection_failed");
        means(ErrorKind.TIMEOUT, "408");
        means(ErrorKind.UNAVAILABLE, "409");
        means(ErrorKind.RATE_LIMIT, "429");
    }

    private final Clock clock;

    public TableTriage(Clock clock) {
        this.clock = clock;
    }

    private static void means(ErrorKind kind, String... codes) {
        List.of(codes).forEach(code -> KINDS.put(code, kind));
    }

    @Override
    public Verdict classify(int status, Map<String, String> headers, String body) {
        ErrorKind kind = null;
        ErrorKind phrase = null;
        String reported = String.valueOf(status);
        String delay = "";
        try (JsonParser json = Json.MAPPER.createParser(body)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                String field = token.isScalarValue() ? String.valueOf(json.currentName()) : "";
                String value = json.getString();
                if (field.equals("retryDelay")) {
                    delay = value.replace("s", "");
                } else if (field.equals("code") && value.matches("[45]\\d\\d")) {
                    reported = value;
                } else if (List.of("code", "type", "reason").contains(field)) {
                    kind = KINDS.getOrDefault(value, kind);
                } else if (phrase == null && List.of("message", "error").contains(field)) {
                    phrase = byPhrase(value);
                }
            }
        } catch (JacksonException notJson) {
            phrase = byPhrase(body);
        }
        kind = kind == null ? phrase : kind;
        if (kind == null) {
            boolean final4xx = reported.startsWith("4") && !"true".equals(headers.get("x-should-retry"));
            kind = KINDS.getOrDefault(reported, final4xx ? ErrorKind.BAD_REQUEST : ErrorKind.UNAVAILABLE);
        }
        return new Verdict(kind, waitFrom(headers, delay));
    }

    private static @Nullable ErrorKind byPhrase(String message) {
        String text = message.toLowerCase(Locale.ROOT);
        if (text.matches("(?s).*(maximum context length|range of input length|input token count.*exceeds).*")) {
            return ErrorKind.OVERFLOW;
        }
        return text.contains("content exists risk") ? ErrorKind.BLOCKED : null;
    }

    private @Nullable Duration waitFrom(Map<String, String> headers, String delay) {
        String millis = headers.getOrDefault("retry-after-ms", "");
        String after = headers.getOrDefault("retry-after", "");
        if (millis.matches("\\d{1,12}")) {
            return Duration.ofMillis(Long.parseLong(millis));
        }
        try {
            Instant then = DateTimeFormatter.RFC_1123_DATE_TIME.parse(after, Instant::from);
            return then.isAfter(clock.instant()) ? Duration.between(clock.instant(), then) : null;
        } catch (DateTimeParseException noDate) {
            String seconds = after.matches("\\d{1,12}") ? after : delay;
            return seconds.matches("\\d{1,12}(\\.\\d+)?")
                    ? Duration.ofMillis(
                            new BigDecimal(seconds).movePointRight(3).longValue())
                    : null;
        }
    }
}
