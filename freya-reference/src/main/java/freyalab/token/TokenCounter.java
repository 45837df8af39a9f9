package freyalab.token;

import freyalab.support.Slot;

/** Measures text in a model's tokens. Safe for any thread. */
public interface TokenCounter {
    Slot<TokenCounter> SLOT = new Slot<>("tokenCounter");

    int count(String text);

    /** A start of the text that fits the budget, with as little as possible cut and no character cut in half. */
    String truncate(String text, int maxTokens);
}
