package freyalab.cli.chaos;

import freyalab.message.Usage;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * A request, and as much of its response as the agent read.
 *
 * @param body one character for each byte
 */
record Exchange(Sent request, int status, Map<String, String> headers, String body) {
    private static final Pattern USAGE = Pattern.compile("\"usage\":(\\{[^}]*}})");

    enum Purpose {
        TURN("request"),
        SUMMARY("summary request"),
        PROBE("probe");

        final String description;

        Purpose(String description) {
            this.description = description;
        }
    }

    /** Two are equal if the same caller sent the same bytes to the same vendor. */
    record Sent(Vendor vendor, Purpose purpose, int bodyHash, Cancellation caller) {}

    /** Whether the model's reply arrived up to the end of the event with its finish reason. */
    boolean finished() {
        int finish = body.indexOf("\"finish_reason\":\"");
        return finish >= 0 && (body.indexOf("\n\n", finish) >= 0 || body.indexOf("\n\r\n", finish) >= 0);
    }

    /** Whether the stream arrived to its end, so that the agent has the usage for certain. */
    boolean whole() {
        return body.contains("[DONE]");
    }

    Usage billed() {
        Matcher found = USAGE.matcher(body);
        if (!found.find()) {
            return Usage.NONE;
        }
        JsonNode usage = Json.MAPPER.readTree(found.group(1));
        return new Usage(
                usage.path("prompt_tokens").asLong(),
                usage.path("completion_tokens").asLong(),
                usage.path("prompt_tokens_details").path("cached_tokens").asLong());
    }

    Optional<Duration> retryAfter() {
        return Optional.ofNullable(headers.get("retry-after"))
                .map(Long::parseLong)
                .map(Duration::ofSeconds);
    }
}
