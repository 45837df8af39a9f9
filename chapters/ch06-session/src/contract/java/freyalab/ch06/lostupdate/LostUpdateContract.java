package freyalab.ch06.lostupdate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.MemoryStorage;
import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Random;

@Contract
final class LostUpdateContract {
    private final Storage storage = new MemoryStorage();
    private final Locks locks;
    private final Transcripts transcripts;
    private final String session;

    LostUpdateContract(Version<Locks> version, Random random) {
        locks = version.create(storage);
        transcripts = new Transcripts(locks);
        session = "trip-" + random.nextInt(1000);
    }

    @Rule(number = 1, id = "one-writer", says = "A change has run, once, by the time that change() returns.")
    void oneWriter() {
        transcripts.append(session, "A");
        transcripts.append(session, "B");
        assertHolds("A and then B were appended", "A", "B");
    }

    @Rule(number = 2, id = "no-lost-update", says = "No change starts between another's read and its write.")
    void noLostUpdate() {
        Racer.finishAll(pausedAfterReading("A"), appending("B"));
        assertHolds("A read, B arrived, A wrote: both were acknowledged", "A", "B");
    }

    @Rule(number = 3, id = "independent-sessions", says = "A slow change holds up no other session.")
    void independentSessions() {
        Racer slow = pausedAfterReading("A");
        Racer other = Racer.running(() -> transcripts.append(session + "x", "B"));
        boolean through = other.getsThrough();
        Racer.finishAll(slow, other);
        assertThat(through)
                .withFailMessage("a change to %sx had to wait for a change to %s", session, session)
                .isTrue();
    }

    @Rule(number = 4, id = "failure-stays-local", says = "A change that throws fails its own caller, and no other.")
    void failureStaysLocal() {
        Racer failing = Racer.pausing(pause -> transcripts.append(session, "A", read -> {
            pause.run();
            throw new FreyaException("disk full");
        }));
        failing.getsThrough();
        Racer queued = appending("B");
        assertThat(failing.finish())
                .withFailMessage("A's change threw \"disk full\", but its caller was not told")
                .isPresent();
        assertThat(queued.getsThrough())
                .withFailMessage("A's change threw, and B was left waiting for ever")
                .isTrue();
        queued.finish().ifPresent(thrown -> fail("A's change threw, and B, queued behind it, got " + thrown));
        transcripts.append(session, "C");
        assertHolds("A failed, then B and C were acknowledged", "B", "C");
    }

    @Rule(number = 5, id = "third-writer", says = "A writer who had to wait is protected from the next one too.")
    void thirdWriter() {
        Racer first = pausedAfterReading("A");
        Racer second = Racer.pausing(pause -> transcripts.append(session, "B", read -> pause.run()));
        Racer.finishAll(first);
        second.getsThrough();
        Racer.finishAll(second, appending("C"));
        assertHolds("B arrived during A, and C during B: all were acknowledged", "A", "B", "C");
    }

    @Rule(number = 6, id = "second-process", says = "One process has a session at a time, and only while it needs it.")
    void secondProcess() throws IOException {
        try (Storage.Lock otherProcess = storage.tryLock(session).orElseThrow()) {
            assertThat(catchThrowable(() -> transcripts.append(session, "A")))
                    .withFailMessage("another process held the session, but change() threw no SessionBusyException")
                    .isInstanceOf(SessionBusyException.class);
        }
        try (Storage.Lock claim = locks.claim(session)) {
            transcripts.append(session, "B");
            assertThat(otherProcessGetsIn())
                    .withFailMessage("a claim was still open after a change, but another process got the lock")
                    .isFalse();
        }
        assertThat(otherProcessGetsIn())
                .withFailMessage("every claim was closed, but another process still could not get the lock")
                .isTrue();
        assertHolds("A was refused and B was acknowledged", "B");
    }

    @Rule(number = 7, id = "arrival-order", says = "Waiting changes run in the order of their arrival.", stretch = true)
    void arrivalOrder() {
        Racer.finishAll(pausedAfterReading("A"), appending("B"), appending("C"), appending("D"));
        assertHolds("B, C and D arrived in that order during A", "A", "B", "C", "D");
    }

    private Racer pausedAfterReading(String message) {
        Racer racer = Racer.pausing(pause -> transcripts.append(session, message, read -> pause.run()));
        racer.getsThrough();
        return racer;
    }

    private Racer appending(String message) {
        return Racer.running(() -> transcripts.append(session, message));
    }

    private boolean otherProcessGetsIn() throws IOException {
        Optional<Storage.Lock> lock = storage.tryLock(session);
        lock.ifPresent(Storage.Lock::close);
        return lock.isPresent();
    }

    private void assertHolds(String story, String... messages) {
        assertThat(transcripts.of(session))
                .withFailMessage("%s, but the session holds %s", story, transcripts.of(session))
                .isEqualTo(List.of(messages));
    }
}
