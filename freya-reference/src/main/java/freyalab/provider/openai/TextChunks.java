package freyalab.provider.openai;

import freyalab.provider.ChunkTemplate;
import freyalab.provider.ReplyBuilder;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link ChunkTemplate} from a chunk that holds only text, since each server has its own fields and order. The
 * filler is OpenAI's random padding, or the time that llama.cpp puts after the text.
 */
final class TextChunks {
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

    private TextChunks() {}

    /** A template for chunks like this one, or null if this one holds more than text. */
    static @Nullable ChunkTemplate templateOf(String chunk, ReplyBuilder reply) {
        Matcher found = ONLY_TEXT.matcher(chunk);
        if (!found.matches()) {
            return null;
        }
        Consumer<String> sink = found.group("field").equals("content") ? reply::addText : reply::addReasoning;
        String start = chunk.substring(0, found.start("text"));
        String afterText = chunk.substring(found.end("text"));
        Matcher filler = FILLER.matcher(afterText);
        if (!filler.find()) {
            return new ChunkTemplate(sink, start, afterText, c -> false, "");
        }
        String middle = afterText.substring(0, filler.start());
        IntPredicate allowed = middle.endsWith("\"") ? Character::isLetterOrDigit : c -> c >= '0' && c <= '9';
        return new ChunkTemplate(sink, start, middle, allowed, afterText.substring(filler.end()));
    }
}
