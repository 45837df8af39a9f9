package freyalab.ch07.fakes;

import freyalab.token.TokenCounter;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A tokenizer in which a token is a word, so that a rule can ask for text of an exact size and loads no vocabulary. */
public final class Words implements TokenCounter {
    /** Text of that many tokens. */
    public static String of(int tokens) {
        return "sea ".repeat(tokens).strip();
    }

    @Override
    public int count(String text) {
        int words = text.isEmpty() ? 0 : 1;
        for (int i = 0; i < text.length(); i++) {
            words += text.charAt(i) == ' ' ? 1 : 0;
        }
        return words;
    }

    @Override
    public String truncate(String text, int maxTokens) {
        return Arrays.stream(text.split(" ")).limit(Math.max(0, maxTokens)).collect(Collectors.joining(" "));
    }
}
