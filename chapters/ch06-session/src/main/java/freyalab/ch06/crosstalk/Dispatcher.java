package freyalab.ch06.crosstalk;

import freyalab.tool.CallDispatcher;

/**
 * Runs the tool calls of every session. {@link CallDispatcher} describes the method.
 *
 * <p>Every version's constructor takes the executor to run the calls on.
 */
public interface Dispatcher extends CallDispatcher {}
