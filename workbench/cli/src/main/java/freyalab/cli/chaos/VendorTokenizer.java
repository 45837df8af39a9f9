package freyalab.cli.chaos;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.token.BpeTokenCounter;
import freyalab.token.TokenCounter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The vendors' tokenizer. It caches the counts, because a run counts the same texts many times. */
final class VendorTokenizer implements TokenCounter {
    static final TokenCounter SHARED = new VendorTokenizer();
    private static final int MAX_TEXTS = 10_000;

    private final TokenCounter counter = new BpeTokenCounter(EncodingType.O200K_BASE);
    private final Map<String, Integer> counts = new ConcurrentHashMap<>();

    private VendorTokenizer() {}

    @Override
    public int count(String text) {
        if (counts.size() > MAX_TEXTS) {
            counts.clear();
        }
        return counts.computeIfAbsent(text, counter::count);
    }

    @Override
    public String truncate(String text, int maxTokens) {
        return counter.truncate(text, maxTokens);
    }
}
