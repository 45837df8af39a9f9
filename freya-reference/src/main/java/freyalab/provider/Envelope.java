package freyalab.provider;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Passes over the opening that the chunks of one reply repeat. In OpenAI's format more than half of each chunk is the
 * same id, model and date, which no reader wants, and comparing those is far quicker than parsing them again.
 *
 * <p>This is for speed alone. A chunk that opens in any other way is parsed whole, and means the same.
 */
final class Envelope {
    /** The names of the fields that say nothing of the reply, as alternatives in a pattern. */
    static final String LABELS = "id|object|created|model|provider|service_tier|system_fingerprint";

    /** A number or a string that is plainly valid JSON, so that no parser need check it. */
    static final String PLAIN_VALUE = "0|[1-9]\\d{0,18}|\"[\\w .:/@+-]{0,200}\"";

    /** Only labels, and then a name's quote. */
    private static final Pattern OPENING =
            Pattern.compile("\\{(?: ?\"(?:" + LABELS + ")\": ?(?:null|" + PLAIN_VALUE + "),){1,7} ?\"");

    /** Where every chunk opens differently, looking for a new opening would cost more than it saves. */
    private static final int MAX_MISSES = 16;

    private String opening = "";
    private int missesInARow;

    /** The chunk without the fields of its opening, if an earlier chunk had the very same. */
    String strip(String chunk) {
        if (!opening.isEmpty() && chunk.startsWith(opening)) {
            missesInARow = 0;
            return "{\"".concat(chunk.substring(opening.length()));
        }
        if (missesInARow < MAX_MISSES) {
            missesInARow++;
            Matcher found = OPENING.matcher(chunk);
            opening = found.lookingAt() ? found.group() : opening;
        }
        return chunk;
    }
}
