package freyalab.ch01.errortriage;

import static freyalab.provider.ErrorKind.AUTH;
import static freyalab.provider.ErrorKind.BAD_REQUEST;
import static freyalab.provider.ErrorKind.BLOCKED;
import static freyalab.provider.ErrorKind.OVERFLOW;
import static freyalab.provider.ErrorKind.QUOTA;
import static freyalab.provider.ErrorKind.RATE_LIMIT;
import static freyalab.provider.ErrorKind.TIMEOUT;
import static freyalab.provider.ErrorKind.UNAVAILABLE;

import freyalab.ch01.sample.Texts;
import freyalab.kit.contract.Choices;
import freyalab.provider.ErrorKind;
import freyalab.support.Json;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Builds responses in which a code, a phrase and a status may all disagree. They count in that order. */
final class ResponseGenerator {
    /** A code or a phrase, and the kind that it stands for. In a phrase, # is a number. */
    record Sign(String text, ErrorKind kind) {}

    record Signs(List<Sign> codes, List<Sign> phrases, List<Integer> statuses) {}

    static final Signs CORE = new Signs(
            List.of(
                    new Sign("insufficient_quota", QUOTA),
                    new Sign("API_KEY_INVALID", AUTH),
                    new Sign("context_length_exceeded", OVERFLOW),
                    new Sign("exceed_context_size_error", OVERFLOW)),
            List.of(
                    new Sign("This model's maximum context length is # tokens.", OVERFLOW),
                    new Sign("Maximum context length: #", OVERFLOW),
                    new Sign("The input token count (#) exceeds the maximum.", OVERFLOW),
                    new Sign("Input token count of # tokens\nexceeds the limit", OVERFLOW),
                    new Sign("The input token count exceeds #", OVERFLOW)),
            List.of(400, 429, 429, 401, 402, 403, 500, 503, 200));

    static final Signs STRETCH = new Signs(
            List.of(
                    new Sign("Arrearage", QUOTA),
                    new Sign("content_filter", BLOCKED),
                    new Sign("data_inspection_failed", BLOCKED)),
            List.of(
                    new Sign("Content Exists Risk", BLOCKED),
                    new Sign("Range of input length should be [1, #]", OVERFLOW)),
            List.of(400, 408, 409, 403, 200));

    private static final String HALVES_SWAPPED = "n exceeds 8, whatever the input token count";

    /** Each has words of a code or a phrase, and means nothing. */
    private static final List<String> MISLEADING_MESSAGES = List.of(
            "Quota exceeded for this minute",
            "insufficient tool messages",
            "context length must be a number",
            "the maximum length of a name is 64",
            "temperature exceeds 2",
            "the input token count is missing",
            HALVES_SWAPPED,
            "Range of max_tokens should be [1, 8192]",
            "rate limit, invalid key or timeout?");

    private static final List<String> CODE_FIELDS = List.of("code", "type", "reason");

    /** In each shape, FIELDS are the fields that hold codes, and MESSAGE is the message. */
    private static final List<String> JSON_SHAPES = List.of(
            "{'error':{'message':MESSAGE,FIELDS}}",
            "{'message':MESSAGE,FIELDS}",
            "[{'error':{FIELDS,'message':MESSAGE}}]",
            "{'error':MESSAGE,FIELDS}",
            "{'type':'error','code':null,'error':{'message':MESSAGE,FIELDS}}",
            "{'error':{'message':MESSAGE,'details':[{'reason':'OTHER'},{FIELDS},{'reason':'OTHER'}]}}",
            "{'errors':[{'message':'failed'},{'message':MESSAGE,'cause':{'inner':{'cause':{FIELDS}}}}]}",
            "{'reason':{'type':{'code':{FIELDS}}},'error':{'cause':{'error':MESSAGE}}}",
            // A phrase means nothing in a field of another name, or when its halves stand in two fields.
            "{'prompt':'what is a maximum context length?','error':{'message':MESSAGE,FIELDS}}",
            "[{'message':'Input token count: 12'},{'message':'the rate exceeds 5'},{'message':MESSAGE,FIELDS}]",
            "[{'message':'n is over the maximum'},{'message':'context length: 8'},{'error':MESSAGE,FIELDS}]",
            "\n {\n  'error' : {\n    'message' : MESSAGE,\n    FIELDS\n  }\n}\n");

    private record Body(String text, Optional<ErrorKind> kind) {}

    private final Choices choices;
    private final Signs signs;
    private final Texts texts;

    ResponseGenerator(Choices choices, Signs signs) {
        this.choices = choices;
        this.signs = signs;
        texts = new Texts(choices);
    }

    /** Some share a body, so a verdict that was kept from an earlier response is wrong. */
    List<Response> responses() {
        List<Body> bodies = choices.list(1, 3, this::body);
        return choices.list(1, 4, () -> response(choices.oneOf(bodies)));
    }

    static ErrorKind kindOf(int status) {
        return switch (status) {
            case 401, 403 -> AUTH;
            case 402 -> QUOTA;
            case 408 -> TIMEOUT;
            case 409 -> UNAVAILABLE;
            case 429 -> RATE_LIMIT;
            default -> status / 100 == 4 ? BAD_REQUEST : UNAVAILABLE;
        };
    }

    private Response response(Body body) {
        int status = choices.oneIn(5) ? choices.between(410, 599) : choices.oneOf(signs.statuses());
        ErrorKind kind = body.kind().orElse(kindOf(status));
        if (!choices.oneIn(2)) {
            return new Response(status, Map.of(), body.text(), kind, null);
        }
        int seconds = choices.size(120, 200_000);
        return new Response(
                status, Map.of("retry-after", "" + seconds), body.text(), kind, Duration.ofSeconds(seconds));
    }

    private Body body() {
        Optional<Sign> phrase = sometimes(3, signs.phrases());
        String message = phrase.map(this::messageWith).orElseGet(this::messageWithNoSign);
        if (choices.oneIn(5)) {
            String page = choices.oneOf(List.of("TEXT", "<html>\n<body><p> TEXT </p></body>\n</html>"));
            return new Body(page.replace("TEXT", message.replace('"', ' ')), phrase.map(Sign::kind));
        }
        Optional<Sign> code = sometimes(2, signs.codes());
        String quoted = Json.MAPPER.writeValueAsString(message);
        String json = choices.oneOf(JSON_SHAPES)
                .replace("FIELDS", fields(code))
                .replace('\'', '"')
                .replace("MESSAGE", choices.oneIn(6) ? quoted.replace(" ", "\\u0020") : quoted);
        return new Body(json, code.or(() -> phrase).map(Sign::kind));
    }

    /** Words that mean nothing alone must not hide a phrase that stands beside them. */
    private String messageWith(Sign phrase) {
        String text = phrase.text().replace("#", "" + choices.between(1, 2_000_000));
        String cased = choices.oneIn(6) ? text.toUpperCase(Locale.ROOT) : text;
        if (choices.oneIn(4)) {
            return cased;
        }
        String other = choices.oneIn(2) ? choices.oneOf(MISLEADING_MESSAGES) : HALVES_SWAPPED;
        return choices.oneIn(3) ? cased + " \n" + other : other + "\n " + cased + " \n请求失败";
    }

    private String messageWithNoSign() {
        if (choices.oneIn(2)) {
            return choices.oneOf(MISLEADING_MESSAGES);
        }
        return choices.oneIn(2)
                ? choices.oneOf(List.of("#", "no tool is named #", "you sent {\"code\":\"#\"}"))
                        .replace("#", anyCode())
                : texts.word();
    }

    /** The code, if there is one, among fields that only look like one. */
    private String fields(Optional<Sign> code) {
        List<String> names = choices.shuffled(CODE_FIELDS);
        String colon = choices.oneOf(List.of("':", "' : "));
        String first = code.map(sign -> "'" + sign.text() + "'").orElseGet(this::unknownCode);
        String fields = "'" + names.get(0) + colon + first;
        if (choices.oneIn(2)) {
            String other = "'" + names.get(1) + colon + unknownCode();
            fields = choices.oneIn(2) ? other + "," + fields : fields + "," + other;
        }
        return choices.oneIn(4)
                ? "'" + choices.oneOf(List.of("param", "zipcode")) + "':'" + anyCode() + "'," + fields
                : fields;
    }

    private String unknownCode() {
        return choices.oneOf(
                        List.of("'error'", "null", "7", "{}", "[1]", "'invalid_request_error'", "'no_#'", "'#_v2'"))
                .replace("#", anyCode());
    }

    private String anyCode() {
        return choices.oneOf(signs.codes()).text();
    }

    private Optional<Sign> sometimes(int oneIn, List<Sign> options) {
        return choices.oneIn(oneIn) ? Optional.of(choices.oneOf(options)) : Optional.empty();
    }
}
