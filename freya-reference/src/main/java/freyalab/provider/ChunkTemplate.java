package freyalab.provider;

import freyalab.support.Json;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import tools.jackson.core.JacksonException;

/**
 * Reads a chunk that holds only text, without parsing it. Most chunks of a reply repeat the same fields around their
 * text, and comparing those with a template is much faster than parsing them again.
 *
 * <p>A chunk fits if it is {@code start + text + middle + filler + end}. The text is the inside of a JSON string. The
 * filler changes but adds nothing to the reply, such as random padding.
 *
 * <p>This is only for speed. A chunk that does not fit is parsed, and means the same.
 *
 * @param sink gets the text of each chunk that fits
 */
public record ChunkTemplate(
        Consumer<String> sink, String start, String middle, IntPredicate allowedInFiller, String end) {
    /** The parser refuses very long numbers, so a long filler is left to it. */
    private static final int MAX_FILLER = 100;

    /** Hands the chunk's text to the sink. Returns false, and does nothing, if the chunk does not fit. */
    public boolean read(String chunk) {
        if (!hasAt(chunk, start, 0)) {
            return false;
        }
        int textEnd = start.length();
        boolean plain = true;
        while (textEnd < chunk.length() && chunk.charAt(textEnd) != '"') {
            char next = chunk.charAt(textEnd);
            plain &= next >= ' ' && next != '\\';
            textEnd += next == '\\' ? 2 : 1;
        }
        int fillerEnd = chunk.length() - end.length();
        if (!hasAt(chunk, middle, textEnd)
                || !isFiller(chunk, textEnd + middle.length(), fillerEnd)
                || !chunk.endsWith(end)) {
            return false;
        }
        String text = chunk.substring(start.length(), textEnd);
        try {
            text = plain ? text : Json.MAPPER.readValue('"' + text + '"', String.class);
        } catch (JacksonException notAJsonString) {
            return false;
        }
        sink.accept(text);
        return true;
    }

    /** Like {@code startsWith}, but faster, because the JVM compares many characters at once for {@code indexOf}. */
    private static boolean hasAt(String chunk, String part, int index) {
        return chunk.indexOf(part, index) == index;
    }

    private boolean isFiller(String chunk, int from, int to) {
        int next = from;
        while (next < to && allowedInFiller.test(chunk.charAt(next))) {
            next++;
        }
        return next == to && to - from <= MAX_FILLER;
    }
}
