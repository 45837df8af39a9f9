package freyalab.ch06.lostupdate;

import static freyalab.ch06.lostupdate.Action.CHANGE;
import static freyalab.ch06.lostupdate.Action.CLAIM;
import static freyalab.ch06.lostupdate.Action.CLOSE;
import static freyalab.ch06.lostupdate.Action.END;
import static freyalab.ch06.lostupdate.Action.FAILING_CHANGE;
import static freyalab.ch06.lostupdate.Action.OTHER_PROCESS;

import freyalab.ch06.maps.MapCalls;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;

/** A {@link WatchedSession} checks each step, so most rules only list their steps. */
@Contract
final class LostUpdateContract {
    private final Version<Locks> version;
    private final Random random;
    private final Story story = new Story();
    private final SlowFileLocks fileLocks = new SlowFileLocks();
    private final Storage storage = fileLocks.storage();
    private final Locks locks;
    private final String id;
    /** Another id with the same hash code, so that a fixed number of locks cannot keep the two apart. */
    private final String twin;

    private final WatchedSession session;

    LostUpdateContract(Version<Locks> version, Random random) {
        this.version = version;
        this.random = random;
        String prefix = "trip-" + random.nextInt(1000);
        id = prefix + "-an";
        twin = prefix + "-c0";
        locks = version.create(storage);
        session = new WatchedSession(locks, storage, id, story);
    }

    @AfterEach
    void resumeAllThreads() {
        story.close();
    }

    @Rule(number = 1, id = "one-writer", says = "A change has run, once, by the time that change() returns.")
    void oneWriter() {
        play(CHANGE, END, CHANGE, END);
    }

    @Rule(number = 2, id = "no-lost-update", says = "No change starts between another's read and its write.")
    void noLostUpdate() {
        play(CHANGE, CHANGE, END, END);
    }

    @Rule(number = 3, id = "independent-sessions", says = "A slow change holds up no other session.")
    void independentSessions() {
        play(CHANGE, FAILING_CHANGE);
        var elsewhere = new MemoryStorage();
        for (WatchedSession other : List.of(
                new WatchedSession(locks, storage, twin, story),
                new WatchedSession(locks, storage, id.toUpperCase(Locale.ROOT), story),
                new WatchedSession(locks, storage, id + "x", story))) {
            CHANGE.andThen(END).accept(other);
        }
        story.add("a second store is opened, on a storage of its own");
        CHANGE.andThen(END).accept(new WatchedSession(version.create(elsewhere), elsewhere, id, story));
    }

    @Rule(number = 4, id = "failure-stays-local", says = "A change that throws fails its own caller, and no other.")
    void failureStaysLocal() {
        for (Throwable failure : List.of(
                new FreyaException("disk full"),
                new StackOverflowError(),
                new CompletionException(new FreyaException("a write failed")))) {
            session.startChange(failure);
            play(CHANGE, END, END);
            session.startChange(failure);
            play(END, CHANGE, END);
        }
    }

    @Rule(number = 5, id = "third-writer", says = "A writer who had to wait is protected from the next one too.")
    void thirdWriter() {
        play(CHANGE, CHANGE, END, CHANGE, CHANGE, END, CHANGE, END, END, END);
        FileLockRace.runWithThird(version, id);
    }

    @Rule(
            number = 6,
            id = "second-process",
            says = "The file lock is held while needed, and refuses only other processes.")
    void secondProcess() {
        for (Action step : List.of(
                OTHER_PROCESS, CHANGE, CLAIM, OTHER_PROCESS, CHANGE, CLAIM, END, CLAIM, CHANGE, CLOSE, CLOSE, END)) {
            step.andThen(WatchedSession::checkFileLock).accept(session);
        }
        session.startChange(new StackOverflowError());
        session.finish();

        fileLocks.failNext.set(true);
        story.require(
                story.runs("tryLock() throws an IOException for a change", () -> locks.change(id, () -> {}))
                        .isPresent(),
                "change() threw nothing");
        session.checkFileLock();
        FileLockRace.runAll(version, id);
    }

    @Rule(number = 7, id = "any-schedule", says = "All this holds for changes, failures and claims in any order.")
    void anySchedule() {
        Property.forAll(random, 6, choices -> choices.list(1, 16, () -> Step.generate(choices)), this::check);

        // Few random schedules have all of these together.
        play(CLAIM, FAILING_CHANGE, CHANGE, CLOSE, END, CHANGE, CLAIM, CLOSE, FAILING_CHANGE, END, CHANGE);
        CHANGE.andThen(END).accept(new WatchedSession(locks, storage, twin, story));
        session.checkFileLock();
        session.finish();
    }

    @Rule(number = 8, id = "check-then-act", says = "A thread may be stopped between any two of its calls to a map.")
    void checkThenAct() {
        // On a busy machine a thread can look blocked too early, and then that run misses the race. So it is repeated.
        for (boolean behindAnother : List.of(false, true, true, true)) {
            MapCalls.stopAfterEach(maps -> new MapRace(version, id, maps).run(behindAnother));
        }
    }

    @Rule(
            number = 9,
            id = "slow-file-lock",
            says = "A slow tryLock() or close() holds up no other session.",
            stretch = true)
    void slowFileLock() {
        var other = new WatchedSession(locks, storage, twin, story);
        for (boolean closing : List.of(false, true)) {
            for (Runnable use : List.<Runnable>of(
                    () -> locks.change(id, () -> {}), () -> locks.claim(id).close())) {
                story.add("a thread is slow to " + (closing ? "close" : "take") + " the file lock of " + id);
                Racer slow = story.start(pause -> {
                    (closing ? fileLocks.beforeClosing : fileLocks.afterLocking).set(pause);
                    use.run();
                });
                slow.getsThrough();
                CLAIM.andThen(CLOSE).andThen(CHANGE).andThen(END).accept(other);
                story.finishAll(List.of(slow));
            }
        }
    }

    @Rule(
            number = 10,
            id = "arrival-order",
            says = "Waiting changes run in the order of their arrival.",
            stretch = true)
    void arrivalOrder() {
        play(CHANGE, CHANGE, CHANGE, CHANGE, END, CHANGE);
        story.require(
                session.endAllChanges().equals(List.of("A", "B", "C", "D", "E")),
                "they did not write in the order of their arrival");
    }

    private record Step(Action action, boolean onTwin) {
        static Step generate(Choices choices) {
            return new Step(
                    choices.oneOf(List.of(
                            CHANGE, CHANGE, CHANGE, END, END, END, FAILING_CHANGE, CLAIM, CLOSE, OTHER_PROCESS)),
                    choices.oneIn(4));
        }
    }

    private void check(List<Step> schedule) {
        var disk = new MemoryStorage();
        Locks fresh = version.create(disk);
        try (var steps = new Story()) {
            List<WatchedSession> sessions =
                    List.of(new WatchedSession(fresh, disk, id, steps), new WatchedSession(fresh, disk, twin, steps));
            for (Step step : schedule) {
                step.action().accept(sessions.get(step.onTwin() ? 1 : 0));
                sessions.forEach(WatchedSession::checkFileLock);
            }
            sessions.forEach(WatchedSession::finish);
        }
    }

    private void play(Action... steps) {
        for (Action step : steps) {
            step.accept(session);
        }
    }
}
