package freyalab.token;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingRegistry;
import com.knuddels.jtokkit.api.EncodingType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Counts tokens the way a model does: by byte-pair encoding with a real vocabulary. The count is exact, except that a
 * run of tens of thousands of characters in which no word ends may be off by a token or two.
 */
public final class BpeTokenCounter implements TokenCounter {
    // Loading a vocabulary takes about half a second, so it happens once, on the first count.
    private static final EncodingRegistry VOCABULARIES = Encodings.newLazyEncodingRegistry();

    // Merging one unbroken run takes many times its size in memory, so long text is counted in slices.
    private static final int MAX_SLICE = 49_152;
    private static final Pattern WORD_END = Pattern.compile("\\p{L}(?=[^\\p{L}\\p{M}'])|\\d(?=\\P{N})");
    private static final Pattern REST_OF_WORD = Pattern.compile("\\p{L}{1,40}");

    /** In bytes, so no token has more chars than this. */
    private static final int LONGEST_TOKEN = 128;

    private final EncodingType vocabulary;

    /** @param vocabulary such as {@code CL100K_BASE} or {@code O200K_BASE} */
    public BpeTokenCounter(EncodingType vocabulary) {
        this.vocabulary = vocabulary;
    }

    @Override
    public int count(String text) {
        int tokens = 0;
        for (int from = 0, to; from < text.length(); from = to) {
            to = sliceEnd(text, from);
            // "Ordinary": a user who types <|endoftext|> has typed text, not a control token.
            tokens += encoding().countTokensOrdinary(text.substring(from, to));
        }
        return tokens;
    }

    @Override
    public String truncate(String text, int maxTokens) {
        if (maxTokens <= 0) {
            return "";
        }
        // A start can take more tokens than the whole, so try the whole first, unless it is too long to fit.
        if (text.length() / LONGEST_TOKEN <= maxTokens && count(text) <= maxTokens) {
            return text;
        }
        // A token can end inside a character, so search among the characters and let the count decide.
        int fits = 0;
        int tooLong = maxTokens;
        while (count(start(text, tooLong)) <= maxTokens) {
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
        // Half a word can take more tokens than the whole, so the rest of the word may fit after all.
        Matcher rest = REST_OF_WORD.matcher(text).region(fits, text.length());
        boolean wordFits = rest.lookingAt() && count(start(text, rest.end())) <= maxTokens;
        return start(text, wordFits ? rest.end() : fits);
    }

    /** The end of a word near the slice's limit, where a cut changes no token. Failing that, the limit itself. */
    private static int sliceEnd(String text, int from) {
        int limit = from + Math.min(MAX_SLICE, text.length() - from);
        if (limit == text.length()) {
            return limit;
        }
        Matcher wordEnd = WORD_END.matcher(text).region(from + MAX_SLICE / 2, limit);
        return wordEnd.useTransparentBounds(true).find() ? wordEnd.end() : boundary(text, limit);
    }

    private static String start(String text, int chars) {
        return chars >= text.length() ? text : text.substring(0, boundary(text, chars));
    }

    /** The index, less one if it lies inside a surrogate pair. */
    private static int boundary(String text, int index) {
        return index > 0 && Character.isSurrogatePair(text.charAt(index - 1), text.charAt(index)) ? index - 1 : index;
    }

    private Encoding encoding() {
        return VOCABULARIES.getEncoding(vocabulary);
    }
}
