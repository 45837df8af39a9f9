package freyalab.config;

/** The keys under {@code contextManagement} in {@code freya.json}. Thresholds are shares of the model's window. */
public record ContextSettings(
        boolean enabled,
        boolean summarizeEnabled,
        double preCompressThreshold,
        double postCompressThreshold,
        int keepRecentTurns,
        int maxHistoryTurns,
        int historyLimit,
        int summaryMaxTokens,
        int toolboxIdleTimeoutRounds) {
    public static final ContextSettings DEFAULTS = new ContextSettings(true, true, 0.85, 0.65, 6, 15, 100, 150, 10);
}
