package freyalab.provider;

import java.util.function.Consumer;

/**
 * Collects text and passes it on in whole characters. JSON escapes an emoji as two surrogates, and a server may put
 * them in different events, or never send the second.
 */
final class WholeCharacters {
    private static final char REPLACEMENT = '\uFFFD';

    private final Consumer<String> listener;
    private final StringBuilder all = new StringBuilder();
    private String firstHalf = "";

    WholeCharacters(Consumer<String> listener) {
        this.listener = listener;
    }

    void append(String piece) {
        if (piece.isEmpty()) {
            return;
        }
        String text = firstHalf.isEmpty() ? piece : firstHalf + piece;
        int end = Character.isHighSurrogate(text.charAt(text.length() - 1)) ? text.length() - 1 : text.length();
        firstHalf = text.substring(end);
        emit(text.substring(0, end));
    }

    /** Returns all the text. */
    String finish() {
        emit(firstHalf);
        firstHalf = "";
        return all.toString();
    }

    private void emit(String text) {
        if (!text.isEmpty()) {
            String whole = repair(text);
            all.append(whole);
            listener.accept(whole);
        }
    }

    /** Replaces each surrogate that has no partner. */
    static String repair(String text) {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (isHalf(codePoint)) {
                int[] repaired =
                        text.codePoints().map(c -> isHalf(c) ? REPLACEMENT : c).toArray();
                return new String(repaired, 0, repaired.length);
            }
            i += Character.charCount(codePoint);
        }
        return text;
    }

    private static boolean isHalf(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }
}
