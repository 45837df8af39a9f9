package freyalab.agent;

import freyalab.support.Slot;

/**
 * Drives one turn. One loop serves every session, from any thread. The versions of its lab take the most rounds of tool
 * calls that may run, and the prompt that asks for a report.
 */
@FunctionalInterface
public interface Loop {
    Slot<Loop> SLOT = new Slot<>("loop");

    Finish run(Conversation conversation);
}
