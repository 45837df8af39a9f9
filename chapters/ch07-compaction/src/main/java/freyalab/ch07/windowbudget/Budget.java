package freyalab.ch07.windowbudget;

import freyalab.compaction.ContextBudget;

/** This lab's part. Every version's constructor takes the {@code ContextSettings} and a {@code RequestSize}. */
public interface Budget extends ContextBudget {}
