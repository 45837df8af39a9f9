package freyalab.ch06.lostupdate;

import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** B arrives while A is paused in a call to the storage, so the state of the file lock is not yet settled. */
final class FileLockRace {
    private enum Moment {
        TAKING("takes the file lock"),
        CLOSING("closes the file lock"),
        REFUSED("is being refused the file lock, which another process has"),
        FAILING("is in a tryLock() that will throw");

        final String text;

        Moment(String text) {
            this.text = text;
        }
    }

    private final SlowFileLocks fileLocks = new SlowFileLocks();
    private final AtomicBoolean unprotected = new AtomicBoolean();
    private final AtomicBoolean ran = new AtomicBoolean();
    private final Locks locks;
    private final String id;

    private FileLockRace(Version<Locks> version, String id) {
        this.id = id;
        locks = version.create(fileLocks.storage());
    }

    static void runAll(Version<Locks> version, String id) {
        for (Moment moment : Moment.values()) {
            for (Action first : List.of(Action.CHANGE, Action.CLAIM)) {
                for (Action second : List.of(Action.CHANGE, Action.CLAIM)) {
                    try (var story = new Story()) {
                        new FileLockRace(version, id).run(story, moment, first, second);
                    }
                }
            }
        }
    }

    private void run(Story story, Moment moment, Action first, Action second) {
        story.add("B's " + name(second) + " arrives while A's " + name(first) + " " + moment.text);
        Optional<Storage.Lock> otherProcess =
                moment == Moment.REFUSED ? fileLocks.lockFromOutside(id) : Optional.empty();
        fileLocks.failNext.set(moment == Moment.FAILING);
        Racer a = story.start(pause -> {
            (moment == Moment.CLOSING ? fileLocks.beforeClosing : fileLocks.afterLocking).set(pause);
            use(first);
        });
        a.getsThrough();
        Racer b = Racer.running(() -> use(second));
        a.resume();
        for (Racer racer : List.of(a, b)) {
            story.require(racer.ends(), "one of them never returned");
            Throwable thrown = racer.finish().orElse(null);
            if (moment == Moment.REFUSED) {
                story.require(
                        thrown instanceof SessionBusyException && !ran.get(),
                        "both had to be refused with a SessionBusyException");
            } else {
                // B may share the failure of A's tryLock(), or try for itself.
                boolean mayFail = moment == Moment.FAILING && !(thrown instanceof SessionBusyException);
                story.require(thrown == null || mayFail, "one of them threw " + thrown);
            }
        }
        otherProcess.ifPresent(Storage.Lock::close);
        story.require(!unprotected.get(), "one of them went on without the file lock");
        story.require(isFree(), "both had ended, but another process could not get the file lock");
    }

    /** The failure of A's tryLock() must not make the version forget that B has its turn. */
    static void runWithThird(Version<Locks> version, String id) {
        var race = new FileLockRace(version, id);
        var turnIsTaken = new AtomicBoolean();
        var overlapped = new AtomicBoolean();
        try (var story = new Story()) {
            story.add("B's change arrives while A's change " + Moment.FAILING.text + ", and then C's arrives");
            race.fileLocks.failNext.set(true);
            Racer a = story.start(pause -> {
                race.fileLocks.afterLocking.set(pause);
                race.use(Action.CHANGE);
            });
            a.getsThrough();
            Racer b = story.start(pause -> race.locks.change(id, () -> {
                turnIsTaken.set(true);
                pause.run();
                turnIsTaken.set(false);
            }));
            a.goOn();
            b.getsThrough();
            Racer c = Racer.running(() -> race.locks.change(id, () -> overlapped.set(turnIsTaken.get())));
            story.require(b.ends() && a.ends() && c.ends(), "one of them never returned");
            story.require(!overlapped.get(), "C's change ran while B's was running");
        }
    }

    private void use(Action action) {
        Runnable work = () -> {
            ran.set(true);
            if (isFree()) {
                unprotected.set(true);
            }
        };
        if (action == Action.CHANGE) {
            locks.change(id, work);
        } else {
            Storage.Lock claim = locks.claim(id);
            work.run();
            claim.close();
        }
    }

    private boolean isFree() {
        Optional<Storage.Lock> lock = fileLocks.lockFromOutside(id);
        lock.ifPresent(Storage.Lock::close);
        return lock.isPresent();
    }

    private static String name(Action action) {
        return action == Action.CHANGE ? "change" : "claim";
    }
}
