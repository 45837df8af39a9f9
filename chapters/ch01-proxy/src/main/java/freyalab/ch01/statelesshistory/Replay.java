package freyalab.ch01.statelesshistory;

import freyalab.proxy.HistoryRepair;

/**
 * Turns a stored conversation into the messages of the next request. {@link HistoryRepair} describes the method.
 *
 * <p>Every version has a constructor with no arguments.
 */
public interface Replay extends HistoryRepair {}
