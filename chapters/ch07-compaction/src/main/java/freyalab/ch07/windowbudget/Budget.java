package freyalab.ch07.windowbudget;

import freyalab.compaction.ContextBudget;

/**
 * Says how full the context window is. {@link ContextBudget} describes the method.
 *
 * <p>Every version's constructor takes the {@code ContextSettings} and a {@code RequestSize}.
 */
public interface Budget extends ContextBudget {}
