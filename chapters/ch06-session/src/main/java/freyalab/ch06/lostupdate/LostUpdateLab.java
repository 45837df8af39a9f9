package freyalab.ch06.lostupdate;

import freyalab.kit.lab.Lab;
import freyalab.session.SessionLocks;
import freyalab.session.Storage;
import freyalab.session.WriteLocks;

public final class LostUpdateLab {
    public static final Lab<Locks> LAB = Lab.define("ch06/lost-update", 2, Locks.class)
            .title("Two writers, and one message vanishes")
            .symptoms("""
                    Two messages are saved at the same moment without an error, and only one is in the session.
                    Every request now gets 400: "'tool_calls' must be followed by tool messages".
                    """)
            .keywords("""
                    lost message, last write wins, overwritten, concurrent writes, race condition, lock,
                    unanswered tool_call_id
                    """)
            .takes(20, "threads, and synchronized or ReentrantLock")
            .task("""
                    Make the changes to one session take turns. No other session, and no claim, waits for them.
                    change() returns when its change has ended. Whatever that throws, even an Error, reaches its
                    own caller unchanged, and harms nobody else.
                    Keep the file lock, which refuses a second process: hold it while a change runs or a claim
                    is open, and no longer. It must never refuse your own threads.
                    Stretch: even a slow tryLock() or close() of one session holds up no other.
                    Stretch: waiting changes run in the order of their arrival.
                    """)
            .naive(NaiveLocks.class)
            .fails("no-lost-update", "but the session holds")
            .fails("third-writer", "but the session holds")
            .fails("any-schedule", "but the session holds")
            .fails("check-then-act", "two changes ran at once")
            .fails("slow-file-lock", "had to wait")
            .fails("arrival-order", "but the session holds")
            .nearMiss(
                    NearMisses.GlobalLock.class,
                    "It has one lock for all sessions, so one slow write stalls every user.",
                    "independent-sessions",
                    "any-schedule")
            .nearMiss(
                    NearMisses.PoisonedQueue.class,
                    "It chains each change to the success of the one before, so one failure fails all that wait.",
                    "failure-stays-local",
                    "any-schedule")
            .nearMiss(
                    NearMisses.ForgetsTheLock.class,
                    "It drops a session's lock while someone still waits for it, and a newcomer makes a second one.",
                    "third-writer",
                    "any-schedule",
                    "check-then-act",
                    "arrival-order")
            .nearMiss(
                    NearMisses.ThreadsOnly.class,
                    "It locks in memory only, which a second process cannot see.",
                    "second-process",
                    "any-schedule")
            .nearMiss(
                    NearMisses.StripedLocks.class,
                    "It picks one of a fixed number of locks by the id's hash code, so some sessions share a lock.",
                    "independent-sessions",
                    "any-schedule")
            .nearMiss(
                    NearMisses.SwallowsFailures.class,
                    "It catches what a change throws, so the caller believes that the change was stored.",
                    "failure-stays-local",
                    "any-schedule")
            .nearMiss(
                    NearMisses.WritesLater.class,
                    "It queues a change and returns at once, so it acknowledges what is not yet stored.",
                    "one-writer",
                    "no-lost-update",
                    "independent-sessions",
                    "failure-stays-local",
                    "third-writer",
                    "second-process",
                    "any-schedule",
                    "check-then-act",
                    "slow-file-lock",
                    "arrival-order")
            .nearMiss(
                    NearMisses.GetThenPut.class,
                    "It looks for a session's lock and adds one in two steps, so two threads can each make their own.",
                    "check-then-act")
            .nearMiss(
                    NearMisses.ClosesOutsideTheMonitor.class,
                    "It forgets the file lock before it has closed it. A thread that arrives in between is refused.",
                    "second-process",
                    "slow-file-lock")
            .alternative(TicketLocks.class)
            .alternative(WriterThreadLocks.class)
            .fills((parts, version) -> parts.wire(WriteLocks.SLOT, w -> version.create(w.get(Storage.SLOT))))
            .reference(SessionLocks.class);

    private LostUpdateLab() {}
}
