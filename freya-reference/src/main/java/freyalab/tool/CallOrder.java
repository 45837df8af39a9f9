package freyalab.tool;

import freyalab.support.Slot;

/**
 * Decides when each call of a reply starts, and when its result is stored. One instance serves every session, from any
 * thread.
 */
@FunctionalInterface
public interface CallOrder {
    Slot<CallOrder> SLOT = new Slot<>("callOrder");

    /** How many calls of one reply the agent runs at once. */
    int MAX_RUNNING = 16;

    /** Starts each call, and returns when each has a stored result. */
    void run(ReplyCalls calls);
}
