package freyalab.cli.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;

/** Cuts a request's body into the parts that later requests repeat. */
public final class RequestBody {
    private static final Pattern ATTACHMENT = Pattern.compile("(;base64,|\"data\":\")([A-Za-z0-9+/=]{256,}+)");

    /** Before each message, and after the last. A quote inside a JSON string is escaped, so no text matches. */
    private static final Pattern BETWEEN_PARTS =
            Pattern.compile("(?<=\\[)(?=\\{\"role\":)|(?=,\\{\"role\":)|(?=](?:}$|,\"(?:tools|generationConfig)\":))");

    private RequestBody() {}

    /** Joined, the parts are the body. Only an attachment's data is left out, as the session has it already. */
    public static List<String> parts(byte[] body) {
        String text = ATTACHMENT
                .matcher(new String(body, UTF_8))
                .replaceAll(found -> "$1[" + (found.end(2) - found.start(2)) + " characters of Base64 left out]");
        return List.of(BETWEEN_PARTS.split(text));
    }
}
