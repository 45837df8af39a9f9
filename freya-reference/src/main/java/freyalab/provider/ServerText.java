package freyalab.provider;

import freyalab.support.KeyRedactor;
import java.util.List;

/** Cleans a server's words for an error message: one short line, with no key and no control characters. */
final class ServerText {
    private static final int MAX_CHARS = 300;

    private ServerText() {}

    static String clean(String words, String key) {
        // Redact before the final cut, which could leave a piece of the key that is too short to be found.
        String start = words.substring(0, Math.min(words.length(), 10 * MAX_CHARS));
        String line = new KeyRedactor(List.of(key), length -> "[key]")
                .redact(start)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Z}]+", " ")
                .strip();
        return WholeCharacters.repair(line.length() > MAX_CHARS ? line.substring(0, MAX_CHARS) + "..." : line);
    }
}
