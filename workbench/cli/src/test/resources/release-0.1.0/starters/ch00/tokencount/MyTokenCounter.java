package ch00.tokencount;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.token.TokenCounter;

/** The rule of thumb that vendors give: a token is about four characters, in any vocabulary. */
public final class MyTokenCounter implements TokenCounter {
    private static final int CHARS_PER_TOKEN = 4;

    public MyTokenCounter(EncodingType vocabulary) {}

    @Override
    public int count(String text) {
        return (text.length() + CHARS_PER_TOKEN - 1) / CHARS_PER_TOKEN;
    }

    @Override
    public String truncate(String text, int maxTokens) {
        if (count(text) <= maxTokens) {
            return text;
        }
        return text.substring(0, maxTokens * CHARS_PER_TOKEN);
    }
}
