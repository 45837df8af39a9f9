package freyalab.provider;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the figures in a server's overflow error. One server may speak several protocols, so all vendors share this. */
final class OverflowFigures {
    // "maximum context length is 8192 tokens", "context size (4096 tokens)", "tokens allowed (1048576)"
    private static final Pattern WINDOW = Pattern.compile(
            "(?i)(?:context (?:length|size|window)|tokens allowed)(?: is| of)?(?: only)?[ (]+(\\d{3,9})\\b");

    // "you requested 9000 tokens", "resulted in 9000 tokens", "request (9000 tokens)", "token count (9000)"
    private static final Pattern TOKENS =
            Pattern.compile("(?i)(?:request(?:ed)?|resulted in|token count)[ (]+(\\d{3,9})\\b");

    private OverflowFigures() {}

    static ModelException read(String message, String errorBody) {
        return ModelException.overflow(message, figure(WINDOW, errorBody), figure(TOKENS, errorBody));
    }

    private static int figure(Pattern wording, String errorBody) {
        Matcher found = wording.matcher(errorBody);
        return found.find() ? Integer.parseInt(found.group(1)) : 0;
    }
}
