package freyalab.token;

import freyalab.support.Slot;

/** Measures text in a model's tokens. Safe for any thread. */
public interface TokenCounter {
    Slot<TokenCounter> SLOT = new Slot<>("tokenCounter");

    int count(String text);

    /**
     * The text if it fits the budget, or else a start of it that fits, with no character cut in half. The cut may be at
     * the first character that does not fit, or after the last token that fits and ends between characters, but no
     * earlier.
     */
    String truncate(String text, int maxTokens);
}
