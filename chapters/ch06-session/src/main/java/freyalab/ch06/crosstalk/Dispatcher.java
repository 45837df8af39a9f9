package freyalab.ch06.crosstalk;

import freyalab.tool.CallDispatcher;

/** This lab's part. Every version's constructor takes the executor to run the calls on. */
public interface Dispatcher extends CallDispatcher {}
