package freyalab.ch07.compactionrace;

import freyalab.compaction.PassScheduler;

/** This lab's part. Every version has a constructor with no arguments. */
public interface Runner extends PassScheduler {}
