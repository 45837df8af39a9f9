package freyalab.ch00.tokencount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.kit.text.Text;
import freyalab.kit.token.Tokens;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A counter under test, and the checks of its answers against the real tokens of its vocabulary. */
record CheckedCounter(TokenCounter counter, EncodingType vocabulary) {
    /** What a reader sees as one character. A cut may keep an accent with its letter, and CR with LF. */
    private static final Pattern CHARACTER = Pattern.compile("\\X");

    /** In chars. No token of the generated texts is longer. */
    private static final int LONGEST_TOKEN = 128;

    int realCount(String text) {
        return new Tokens(vocabulary).encoding().countTokensOrdinary(text);
    }

    void assertCounts(String text) {
        int counted = counter.count(text);
        int real = realCount(text);
        if (counted != real) {
            fail("%s is %d tokens in %s, but was counted as %d", show(text), real, vocabulary.getName(), counted);
        }
    }

    void assertCutsWholeCharacters(String text, int budget) {
        String kept = counter.truncate(text, budget);
        if (!UTF_8.newEncoder().canEncode(kept) || (kept.endsWith("\uFFFD") && !text.startsWith(kept))) {
            fail("%s, which ends in half a character", call(text, budget, kept));
        }
        if (!text.startsWith(kept)) {
            fail("%s, which is not how the text starts", call(text, budget, kept));
        }
    }

    void assertUsesBudget(String text, int budget) {
        String kept = counter.truncate(text, budget);
        // A broken last character is left out here, because another rule reports it.
        String whole = text.startsWith(kept) ? kept : kept.replaceAll("\uFFFD$", "");
        if (realCount(whole) > budget) {
            fail("%s, which is %d tokens: over the budget", call(text, budget, kept), realCount(whole));
        }
        if (realCount(text) <= budget) {
            if (!kept.equals(text)) {
                fail("%s, but the whole text fits: it is %d tokens", call(text, budget, kept), realCount(text));
            }
        } else if (!reachesCharacterOverBudget(text, budget, whole.length())) {
            String due = wholeTokens(text, budget);
            if (whole.length() < due.length()) {
                fail("%s, but more fits: %s is %d tokens", call(text, budget, kept), show(due), realCount(due));
            }
        }
    }

    /** One right place to stop. The count does not always grow with the length, so there can be several. */
    private boolean reachesCharacterOverBudget(String text, int budget, int kept) {
        Matcher next = CHARACTER.matcher(text).region(Math.min(kept, text.length()), text.length());
        int last = next.lookingAt() ? next.end() : text.length();
        for (int end = last; end > 0 && end >= kept - LONGEST_TOKEN; end--) {
            if (!Character.isHighSurrogate(text.charAt(end - 1)) && realCount(text.substring(0, end)) > budget) {
                return true;
            }
        }
        return false;
    }

    /** The other right place to stop: after the last token in the budget that ends where a character ends. */
    private String wholeTokens(String text, int budget) {
        var tokens = new Tokens(vocabulary);
        List<Integer> all = tokens.of(text);
        for (int count = budget; count > 0; count--) {
            String start = tokens.text(all.subList(0, count));
            if (text.startsWith(start)
                    && realCount(start) <= budget
                    && CHARACTER.matcher(text).results().anyMatch(character -> character.end() == start.length())) {
                return start;
            }
        }
        return "";
    }

    private String call(String text, int budget, String kept) {
        return "in " + vocabulary.getName() + ", truncate(" + show(text) + ", " + budget + ") gave " + show(kept);
    }

    private static String show(String text) {
        String start = Text.shorten(text, 60);
        return Text.quote(start) + (start.equals(text) ? "" : " (" + text.length() + " chars)");
    }
}
