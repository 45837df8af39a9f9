package freyalab.ch00.stableprefix;

/** What a long context costs, by arithmetic alone. */
public final class ContextMath {
    private ContextMath() {}

    /** A model remembers nothing, so a turn sends its question and every question and answer before it. */
    public static long sentInTurn(int turn, int tokensPerMessage) {
        return (2L * turn - 1) * tokensPerMessage;
    }

    /** Each token looks at itself and at every token before it, in each head of each layer. */
    public static long attentionCells(long tokens) {
        return tokens * (tokens + 1) / 2;
    }

    /** A key and a value for each token, in each KV head of each layer. */
    public static long kvBytes(int layers, int kvHeads, int headSize, long tokens, int bytesPerNumber) {
        return 2L * layers * kvHeads * headSize * tokens * bytesPerNumber;
    }
}
