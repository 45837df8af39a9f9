package freyalab.ch06.lostupdate;

import freyalab.kit.lab.Lab;
import freyalab.session.SessionLocks;
import freyalab.session.Storage;
import freyalab.session.WriteLocks;

public final class LostUpdateLab {
    public static final Lab<Locks> LAB = Lab.define("ch06/lost-update", 2, Locks.class)
            .title("Two writers, and one message vanishes")
            .takes(20, "threads, and synchronized or ReentrantLock")
            .task("""
                    Make the changes to one session take turns, while other sessions go on.
                    A change that throws must fail its own caller and nobody else.
                    Keep the file lock: it is what refuses a second process.
                    """)
            .naive(NaiveLocks.class)
            .fails("no-lost-update", "but the session holds")
            .fails("third-writer", "but the session holds")
            .fails("arrival-order", "but the session holds")
            .nearMiss(
                    NearMisses.GlobalLock.class,
                    "It has one lock for all sessions, so one slow write stalls every user.",
                    "independent-sessions")
            .nearMiss(
                    NearMisses.PoisonedQueue.class,
                    "It chains each change to the success of the one before, so one failure fails all that wait.",
                    "failure-stays-local")
            .nearMiss(
                    NearMisses.ForgetsTheLock.class,
                    "It drops a session's lock while someone still waits for it, and a newcomer makes a second one.",
                    "third-writer")
            .nearMiss(
                    NearMisses.ThreadsOnly.class,
                    "It locks in memory only, which a second process cannot see.",
                    "second-process")
            .fills((parts, version) -> parts.wire(WriteLocks.SLOT, w -> version.create(w.get(Storage.SLOT))))
            .reference(SessionLocks.class);

    private LostUpdateLab() {}
}
