package freyalab.session;

import freyalab.support.Slot;

/** Decides who may change a session, and when. Safe for any thread. */
public interface WriteLocks {
    Slot<WriteLocks> SLOT = new Slot<>("writeLocks");

    /**
     * Keeps other processes out of the session until the result is closed. Our own threads may all claim it at once.
     *
     * @throws freyalab.session.SessionBusyException if another process has it
     */
    Storage.Lock claim(String id);

    /**
     * Runs a change under a claim, and returns when it has ended. Changes to one session take turns. What a change
     * throws reaches its own caller unchanged, and nobody else.
     */
    void change(String id, Runnable readModifyWrite);
}
