package freyalab.provider;

import java.util.BitSet;

/** Makes a server's words fit for an error message: one short line, with no key and nothing that steers a terminal. */
final class ServerText {
    private static final int MAX_CHARS = 300;

    /** Servers echo a key whole, cut short or escaped, so any run of this many of its characters is hidden. */
    private static final int TELLING_RUN = 8;

    /** A key shorter than this is a placeholder, and hiding it would only garble the words. */
    private static final int SHORTEST_KEY = 4;

    private ServerText() {}

    static String fitToShow(String words, String key) {
        // The key goes before the final cut, which could otherwise leave a piece too short to be found.
        String start = words.substring(0, Math.min(words.length(), 10 * MAX_CHARS));
        String line =
                without(key, start).replaceAll("[\\p{Cc}\\p{Cf}\\p{Z}]+", " ").strip();
        return WholeCharacters.repair(line.length() > MAX_CHARS ? line.substring(0, MAX_CHARS) + "..." : line);
    }

    private static String without(String key, String text) {
        if (key.length() < SHORTEST_KEY) {
            return text;
        }
        int run = Math.min(TELLING_RUN, key.length());
        var secret = new BitSet();
        for (int i = 0; i + run <= text.length(); i++) {
            if (key.contains(text.substring(i, i + run))) {
                secret.set(i, i + run);
            }
        }
        var shown = new StringBuilder();
        int from = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(from)) {
            shown.append(text, from, start).append("[key]");
            from = secret.nextClearBit(start);
        }
        return shown.append(text, from, text.length()).toString();
    }
}
