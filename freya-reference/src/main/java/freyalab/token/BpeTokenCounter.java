package freyalab.token;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingRegistry;
import com.knuddels.jtokkit.api.EncodingType;

/** Counts tokens the way a model does: by byte-pair encoding with a real vocabulary. */
public final class BpeTokenCounter implements TokenCounter {
    // Loading a vocabulary takes about half a second, so it happens once, on the first count.
    private static final EncodingRegistry VOCABULARIES = Encodings.newLazyEncodingRegistry();

    private final EncodingType vocabulary;

    /** @param vocabulary such as {@code CL100K_BASE} or {@code O200K_BASE} */
    public BpeTokenCounter(EncodingType vocabulary) {
        this.vocabulary = vocabulary;
    }

    @Override
    public int count(String text) {
        // "Ordinary": a user who types <|endoftext|> has typed text, not a control token.
        return text.isEmpty() ? 0 : encoding().countTokensOrdinary(text);
    }

    @Override
    public String truncate(String text, int maxTokens) {
        if (maxTokens <= 0) {
            return "";
        }
        // A token can end inside a character, so search among the characters and let the count decide.
        int fits = 0;
        int tooLong = maxTokens;
        while (count(start(text, tooLong)) <= maxTokens) {
            if (tooLong >= text.length()) {
                return text;
            }
            fits = tooLong;
            tooLong = (int) Math.min(2L * tooLong, text.length());
        }
        while (tooLong - fits > 1) {
            int middle = (fits + tooLong) >>> 1;
            if (count(start(text, middle)) <= maxTokens) {
                fits = middle;
            } else {
                tooLong = middle;
            }
        }
        return start(text, fits);
    }

    /** The first chars of the text, less one if that would part a surrogate pair. */
    private static String start(String text, int chars) {
        if (chars >= text.length()) {
            return text;
        }
        boolean insidePair = chars > 0 && Character.isSurrogatePair(text.charAt(chars - 1), text.charAt(chars));
        return text.substring(0, insidePair ? chars - 1 : chars);
    }

    private Encoding encoding() {
        return VOCABULARIES.getEncoding(vocabulary);
    }
}
