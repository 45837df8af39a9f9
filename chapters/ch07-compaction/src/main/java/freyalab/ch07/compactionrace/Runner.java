package freyalab.ch07.compactionrace;

import freyalab.compaction.PassScheduler;

/**
 * Runs the compaction passes of every session, on any thread that calls it. {@link PassScheduler} describes the method.
 *
 * <p>Every version has a constructor with no arguments.
 */
public interface Runner extends PassScheduler {}
