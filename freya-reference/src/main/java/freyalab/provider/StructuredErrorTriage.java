package freyalab.provider;

import freyalab.support.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Trusts what was written for programs before what was written for people: the body's codes, then the status. Words
 * decide only where a server has no code, and then only as whole phrases.
 */
public final class StructuredErrorTriage implements ErrorTriage {
    /** In lower case. The numbers are Zhipu's. */
    private static final Map<ErrorKind, Set<String>> CODES = Map.of(
            ErrorKind.OVERFLOW,
            Set.of("context_length_exceeded", "exceed_context_size_error", "model_context_window_exceeded", "1261"),
            ErrorKind.QUOTA,
            Set.of(
                    "insufficient_quota",
                    "arrearage",
                    "exceeded_current_quota_error",
                    "billing_error",
                    "budget_exceeded",
                    "1113"),
            ErrorKind.AUTH,
            Set.of("api_key_invalid", "invalid_api_key", "authentication_error"),
            ErrorKind.RATE_LIMIT,
            Set.of("rate_limit_exceeded", "rate_limit_error"),
            ErrorKind.BLOCKED,
            Set.of(
                    "content_filter",
                    "content_policy_violation",
                    "data_inspection_failed",
                    "datainspectionfailed",
                    "sensitive_words_detected",
                    "sensitivecontentdetected",
                    "1301"));

    private static final Pattern OVERFLOW = anyOf(
            "maximum (context|prompt) length", // OpenAI, xAI, Mistral
            "(prompt|input) (is )?too long", // Anthropic, Bedrock, Ollama
            "(input|prompt) token count.{0,40}exceeds", // Gemini, Copilot
            "(exceed|greater than|longer than).{0,40}context (length|window|size|limit)", // llama.cpp, SGLang
            "exceed.{0,40}(model token limit|maximum allowed input length|max message tokens)",
            "input tokens exceed the configured limit", // OpenAI
            "context (length|window|size).{0,20}exceed", // MiniMax
            "context length (of|is) only", // LM Studio, vLLM
            "range of input length should be", // DashScope
            "reduce the length of the messages", // Groq
            "`inputs` tokens \\+ `max_new_tokens` must be", // Text Generation Inference
            "no user query found in messages"); // Ollama, after it cut the turn to fit its window

    private static final Pattern BLOCKED = anyOf(
            "content exists risk", // DeepSeek
            "may contain inappropriate content", // DashScope
            "content management policy", // Azure
            "(input|output) new_sensitive", // MiniMax
            "violating our usage policy"); // OpenAI

    private static final Pattern NO_CREDIT = anyOf("credit balance is too low", "insufficient balance");

    /** OpenAI and Groq call it a rate limit when one request is larger than a whole minute allows. No wait helps. */
    private static final Pattern OVER_ANY_RATE = anyOf("request too large for .{0,200}tokens per min");

    private final Clock clock;

    public StructuredErrorTriage(Clock clock) {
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
        ErrorKind kind = kind(status, json);
        if (kind == ErrorKind.BAD_REQUEST && "true".equals(headers.get("x-should-retry"))) {
            kind = ErrorKind.UNAVAILABLE; // If the same request may succeed, the fault is not in the request.
        }
        return new Verdict(kind, wait.orElse(null));
    }

    private static ErrorKind kind(int status, JsonNode json) {
        List<String> codes = values(json, "code", "type", "reason", "status")
                .map(code -> code.toLowerCase(Locale.ROOT))
                .toList();
        // A gateway passes on the status that it was given as a code in the body.
        int reported = codes.stream()
                .filter(code -> code.matches("[45]\\d\\d"))
                .map(Integer::parseInt)
                .findFirst()
                .orElse(status);
        // One line for each field: a phrase may span the lines of a field, but never two fields.
        String words = values(json, "message", "error", "detail", "msg", "status_msg", "raw")
                .map(text -> text.replaceAll("\\R", " "))
                .collect(Collectors.joining("\n"));
        if (OVER_ANY_RATE.matcher(words).find()) {
            return ErrorKind.OVERFLOW;
        }
        return byCode(codes).or(() -> byWords(words, json)).orElse(byStatus(reported));
    }

    private static Optional<ErrorKind> byCode(List<String> codes) {
        return codes.stream()
                .flatMap(code ->
                        CODES.entrySet().stream().filter(kind -> kind.getValue().contains(code)))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Optional<ErrorKind> byWords(String words, JsonNode json) {
        if (OVERFLOW.matcher(words).find()) {
            return Optional.of(ErrorKind.OVERFLOW);
        }
        // OpenRouter's moderation answers 403, and only this field tells it from a refused key.
        if (BLOCKED.matcher(words).find() || json.findValue("flagged_input") != null) {
            return Optional.of(ErrorKind.BLOCKED);
        }
        return NO_CREDIT.matcher(words).find() ? Optional.of(ErrorKind.QUOTA) : Optional.empty();
    }

    private static ErrorKind byStatus(int status) {
        return switch (status) {
            case 401, 403 -> ErrorKind.AUTH;
            case 402 -> ErrorKind.QUOTA;
            case 408 -> ErrorKind.TIMEOUT;
            case 409 -> ErrorKind.UNAVAILABLE; // The official SDKs take it for a lock that timed out, and retry.
            case 429 -> ErrorKind.RATE_LIMIT;
            default -> status / 100 == 4 ? ErrorKind.BAD_REQUEST : ErrorKind.UNAVAILABLE;
        };
    }

    private static Pattern anyOf(String... phrases) {
        return Pattern.compile(String.join("|", phrases), Pattern.CASE_INSENSITIVE);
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
                .flatMap(name -> fields(json, name))
                .filter(value -> value.isString() || value.isNumber())
                .map(JsonNode::asString);
    }

    /** {@code findValues} does not look inside a field that it has found, and a gateway wraps an error in an error. */
    private static Stream<JsonNode> fields(JsonNode json, String name) {
        var found = new ArrayList<>(json.findValues(name));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(found.get(i).findValues(name));
        }
        return found.stream();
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
