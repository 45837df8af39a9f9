package freyalab.provider;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Passes over the opening that the chunks of one reply repeat. In OpenAI's format more than half of each chunk is the
 * same id, model and date, which no reader wants, and comparing those is far quicker than parsing them again.
 *
 * <p>This is for speed alone. A chunk that opens in any other way is parsed whole, and means the same.
 */
final class Envelope {
    /** Only fields that say nothing of the reply, with values that are plainly valid JSON, and then a name's quote. */
    private static final Pattern OPENING =
            Pattern.compile("\\{(?: ?\"(?:id|object|created|model|provider|service_tier|system_fingerprint)\": ?"
                    + "(?:null|0|[1-9]\\d{0,18}|\"[\\w .:/@+-]{0,200}\"),){1,7} ?\"");

    /** Where every chunk opens differently, looking for a new opening would cost more than it saves. */
    private static final int MAX_MISSES = 16;

    private char[] opening = {};
    private int missesInARow;

    JsonCursor open(String chunk) {
        char[] chars = chunk.toCharArray();
        int length = opening.length;
        if (length > 0 && length <= chars.length && Arrays.equals(chars, 0, length, opening, 0, length)) {
            missesInARow = 0;
            chars[length - 2] = '{'; // Just before the quote, so the object seems to start with that field.
            return new JsonCursor(chunk, chars, length - 2);
        }
        if (missesInARow < MAX_MISSES) {
            missesInARow++;
            Matcher found = OPENING.matcher(chunk);
            opening = found.lookingAt() ? found.group().toCharArray() : opening;
        }
        return new JsonCursor(chunk, chars, 0);
    }
}
