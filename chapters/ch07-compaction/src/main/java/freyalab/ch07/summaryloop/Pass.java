package freyalab.ch07.summaryloop;

import freyalab.compaction.CompactionPass;

/**
 * This lab's part. Every version's constructor takes a {@code HistoryCut}, a {@code Summariser} and
 * a {@code TokenCounter}.
 */
public interface Pass extends CompactionPass {}
