package freyalab.provider;

import freyalab.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Finds the words for people in the body of an error, whatever its shape. */
final class ErrorBody {
    /** Where servers put the words of an error, the likeliest first. */
    static final List<String> MESSAGE_FIELDS = List.of("message", "error", "detail", "msg", "status_msg");

    private ErrorBody() {}

    static String words(String body) {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(body);
        } catch (JacksonException notJson) {
            return body.stripLeading().startsWith("<") ? "a web page" : body;
        }
        // The message may say only "Invalid request". Then the cause is under detail or, at OpenRouter, under raw.
        Stream<String> causes = Stream.of("detail", "raw")
                .flatMap(field -> json.findValues(field).stream())
                .map(ErrorBody::cause);
        String words = Stream.concat(firstText(json, List.of("message", "error")).stream(), causes)
                .filter(text -> !text.isBlank())
                .distinct()
                .collect(Collectors.joining(": "));
        if (!words.isEmpty()) {
            return words;
        }
        JsonNode error = json.findValue("error");
        return firstText(json, MESSAGE_FIELDS).orElse((error == null ? json : error).toString());
    }

    private static String cause(JsonNode detail) {
        if (detail.isArray()) {
            return detail.valueStream().map(ErrorBody::cause).collect(Collectors.joining("; "));
        }
        if (!detail.isObject()) {
            return detail.isNull() ? "" : detail.asString();
        }
        // A validation error names its field in loc. Its input is left out, because that may be the whole prompt.
        String field = detail.path("loc").valueStream().map(ErrorBody::cause).collect(Collectors.joining("."));
        String words =
                firstText(detail, List.of("msg", "message", "error", "detail")).orElseGet(detail::toString);
        return field.isEmpty() ? words : field + ": " + words;
    }

    private static Optional<String> firstText(JsonNode json, List<String> fields) {
        return fields.stream()
                .flatMap(field -> json.findValues(field).stream())
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .findFirst();
    }
}
