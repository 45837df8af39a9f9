package freyalab.provider;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lifts the text out of a chunk that differs from an earlier one in nothing else. Many servers send a whole answer in
 * such chunks, and comparing what stands around the text is far quicker than parsing it again.
 *
 * <p>Like {@link Envelope}, this is for speed alone. Any other chunk is parsed, and means the same.
 */
final class TextStencil {
    /** A field that says nothing of the reply: a null, or a label whose value is plainly valid JSON. */
    private static final String IDLE =
            "(?:\"\\w{1,40}\":null|\"(?:" + Envelope.LABELS + "|index|role)\":(?:" + Envelope.PLAIN_VALUE + "))";

    /** A chunk in OpenAI's format with some text and only idle fields, which may stand wherever a ~ does. */
    private static final Pattern ONLY_TEXT =
            Pattern.compile("\\{~\"choices\":\\[\\{~\"delta\":\\{~\"content\":\"([^\"\\\\]+)\"~}~}]~}"
                    .replace("{~", "{(?:" + IDLE + ",){0,8}")
                    .replace("~}", "(?:," + IDLE + "){0,8}}"));

    private String before = "";
    private String after = "";
    private long missesInARow;

    /** The chunk's text, or nothing if the chunk must be parsed. */
    Optional<String> lift(String chunk) {
        int end = chunk.length() - after.length();
        if (!before.isEmpty() && end >= before.length() && chunk.endsWith(after) && chunk.startsWith(before)) {
            missesInARow = 0;
            return Optional.of(chunk.substring(before.length(), end)).filter(TextStencil::needsNoParser);
        }
        // Only at the 1st, 2nd, 4th, 8th... miss, so that a server whose chunks never fit pays next to nothing.
        if (Long.bitCount(++missesInARow) == 1) {
            cutFrom(chunk);
        }
        return Optional.empty();
    }

    private void cutFrom(String chunk) {
        Matcher found = ONLY_TEXT.matcher(chunk);
        if (found.matches()) {
            before = chunk.substring(0, found.start(1));
            after = chunk.substring(found.end(1));
        }
    }

    /** A quote would end the string early, a backslash starts an escape, and a control character is not JSON. */
    private static boolean needsNoParser(String text) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '"' || next == '\\' || next < ' ') {
                return false;
            }
        }
        return true;
    }
}
