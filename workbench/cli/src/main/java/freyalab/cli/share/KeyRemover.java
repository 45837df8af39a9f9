package freyalab.cli.share;

import freyalab.support.KeyRedactor;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes known keys from a text, also where a reader would see one and a plain comparison would not. */
public final class KeyRemover {
    private static final Pattern INVISIBLE_IN_A_WORD =
            Pattern.compile("(?<=[!-~])[\\p{Cf}\\p{Cc}&&[^\\t\\r\\n]]++(?=[!-~])");

    /** A shorter key may be a placeholder such as {@code EMPTY}, which in another case is an ordinary word. */
    private static final int SHORTEST_IN_ANY_CASE = 16;

    private final KeyRedactor redactor;

    public KeyRemover(List<String> keys, IntFunction<String> replacement) {
        redactor = new KeyRedactor(keys.stream().flatMap(KeyRemover::inEachCase).toList(), replacement);
    }

    /** A text with no key stays exactly as it is. */
    public String remove(String text) {
        String visible = asSeen(text);
        String removed = redactor.redact(visible);
        return removed.equals(visible) ? text : removed;
    }

    public static String asSeen(String text) {
        return INVISIBLE_IN_A_WORD.matcher(text).replaceAll("");
    }

    private static Stream<String> inEachCase(String key) {
        return key.length() < SHORTEST_IN_ANY_CASE
                ? Stream.of(key)
                : Stream.of(key, key.toUpperCase(Locale.ROOT), key.toLowerCase(Locale.ROOT));
    }
}
