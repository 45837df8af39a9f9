package freyalab.ch01.statelesshistory;

import freyalab.proxy.HistoryRepair;

/** This lab's part. Every version has a constructor with no arguments. */
public interface Replay extends HistoryRepair {}
