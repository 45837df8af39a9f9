package freyalab.ch00.tokencount;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingRegistry;
import com.knuddels.jtokkit.api.EncodingType;
import freyalab.token.TokenCounter;

/** A second right solution. It cuts between tokens, and gives up tokens until the cut is between characters too. */
public final class WholeTokensCounter implements TokenCounter {
    private static final EncodingRegistry REGISTRY = Encodings.newLazyEncodingRegistry();

    private final Encoding encoding;

    public WholeTokensCounter(EncodingType vocabulary) {
        encoding = REGISTRY.getEncoding(vocabulary);
    }

    @Override
    public int count(String text) {
        return encoding.countTokensOrdinary(text);
    }

    @Override
    public String truncate(String text, int maxTokens) {
        if (count(text) <= maxTokens) {
            return text;
        }
        for (int tokens = maxTokens; tokens > 0; tokens--) {
            String start = encoding.decode(encoding.encodeOrdinary(text, tokens).getTokens());
            if (text.startsWith(start) && count(start) <= maxTokens) {
                return start;
            }
        }
        return "";
    }
}
