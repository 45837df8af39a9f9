package freyalab.ch07.summaryloop;

import freyalab.compaction.CompactionPass;

/**
 * Compacts one history once. {@link CompactionPass} describes the method.
 *
 * <p>Every version's constructor takes a {@code HistoryCut}, a {@code Summariser} and a {@code TokenCounter}.
 */
public interface Pass extends CompactionPass {}
