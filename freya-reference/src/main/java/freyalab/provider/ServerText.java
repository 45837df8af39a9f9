package freyalab.provider;

import freyalab.support.KeyRedactor;
import java.util.List;

/** Makes a server's words fit for an error message: one short line, with no key and nothing that steers a terminal. */
final class ServerText {
    private static final int MAX_CHARS = 300;

    private ServerText() {}

    static String fitToShow(String words, String key) {
        // The key goes before the final cut, which could otherwise leave a piece too short to be found.
        String start = words.substring(0, Math.min(words.length(), 10 * MAX_CHARS));
        String line = new KeyRedactor(List.of(key), length -> "[key]")
                .redact(start)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Z}]+", " ")
                .strip();
        return WholeCharacters.repair(line.length() > MAX_CHARS ? line.substring(0, MAX_CHARS) + "..." : line);
    }
}
