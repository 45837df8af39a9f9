package freyalab.provider.openai;

import freyalab.provider.ReplyBuilder;
import freyalab.support.Json;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Reads a chunk that holds only text, without parsing it. Most chunks of a reply repeat the same id, model and nulls
 * around their text, and comparing those with an earlier chunk is much faster than parsing them again.
 *
 * <p>A chunk fits if it is {@code start + text + middle + filler + end}. The filler is a value that changes but adds
 * nothing to the reply: OpenAI's random padding, or the time that llama.cpp puts after the text.
 *
 * <p>This is only for speed. A chunk that does not fit is parsed, and means the same.
 */
final class ChunkTemplate {
    /** A field that adds nothing to the reply: an empty one, or a label whose value is certainly valid JSON. */
    private static final String IGNORED = "(?:\"\\w{1,40}\":(?:null|\"\")"
            + "|\"(?:id|object|created|model|provider|service_tier|system_fingerprint|obfuscation|index|role)\":"
            + "(?:0|[1-9]\\d{0,18}|\"[\\w .:/@+-]{1,200}\"))";

    private static final String TEXT = "\"(?<field>content|reasoning_content|reasoning)\":\"(?<text>[^\"\\\\]+)\"";

    /** Ignored fields may stand wherever a ~ does. */
    private static final Pattern ONLY_TEXT =
            Pattern.compile(("\\{~\"choices\":\\[\\{~\"delta\":\\{~" + TEXT + "~}~}]~}")
                    .replace("{~", "{(?:" + IGNORED + ",){0,8}")
                    .replace("~}", "(?:," + IGNORED + "){0,8}}"));

    /** Of a time, the first digit is left out, because JSON allows no leading zero. */
    private static final Pattern FILLER = Pattern.compile("(?<=\"obfuscation\":\")\\w*|(?<=\"created\":[1-9])\\d*");

    /** The parser refuses very long numbers, so a long filler is left to it. */
    private static final int MAX_FILLER = 100;

    private final Consumer<String> sink;
    private final String start;
    private final String middle;
    private final IntPredicate allowedInFiller;
    private final String end;

    private ChunkTemplate(Consumer<String> sink, String start, String afterText) {
        this.sink = sink;
        this.start = start;
        Matcher filler = FILLER.matcher(afterText);
        if (filler.find()) {
            middle = afterText.substring(0, filler.start());
            allowedInFiller = middle.endsWith("\"") ? Character::isLetterOrDigit : c -> c >= '0' && c <= '9';
            end = afterText.substring(filler.end());
        } else {
            middle = afterText;
            allowedInFiller = c -> false;
            end = "";
        }
    }

    /** A template for chunks like this one, or null if this one holds more than text. */
    static @Nullable ChunkTemplate of(String chunk, ReplyBuilder reply) {
        Matcher found = ONLY_TEXT.matcher(chunk);
        if (!found.matches()) {
            return null;
        }
        return new ChunkTemplate(
                found.group("field").equals("content") ? reply::addText : reply::addReasoning,
                chunk.substring(0, found.start("text")),
                chunk.substring(found.end("text")));
    }

    /** Adds the chunk's text to the reply. Returns false, and adds nothing, if the chunk does not fit. */
    boolean read(String chunk) {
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
