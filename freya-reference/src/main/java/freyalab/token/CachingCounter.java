package freyalab.token;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Counts each text once, however often the history is measured. An entry lasts only as long as something else holds its
 * text, so the cache keeps no conversation alive and shrinks when a session is let go.
 */
public final class CachingCounter implements TokenCounter {
    private final TokenCounter counter;
    private final Map<String, Integer> counts = Collections.synchronizedMap(new WeakHashMap<>());

    public CachingCounter(TokenCounter counter) {
        this.counter = counter;
    }

    @Override
    public int count(String text) {
        Integer count = counts.get(text);
        if (count == null) {
            // Not computeIfAbsent: other sessions would wait while one long text is counted.
            count = counter.count(text);
            counts.put(text, count);
        }
        return count;
    }

    @Override
    public String truncate(String text, int maxTokens) {
        return counter.truncate(text, maxTokens);
    }
}
