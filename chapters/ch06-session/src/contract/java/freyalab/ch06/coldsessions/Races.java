package freyalab.ch06.coldsessions;

import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch06.maps.MapCalls;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.LoadedSessions;
import freyalab.support.FreyaException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Several threads at one new cache. Each instance runs one race. */
final class Races {
    /** The two have the same hash code, so a lock that is chosen by it cannot keep them apart. */
    private static final String SLOW = "slow-an";

    private static final String TWIN = "slow-c0";

    private final List<String> others;
    private final CountingShelf shelf;
    private final LoadedSessions cache;
    private final List<Object> copies = new CopyOnWriteArrayList<>();

    Races(Version<Cache> version, int capacity, List<String> others) {
        this.others = others;
        shelf = new CountingShelf(others);
        cache = version.as(LoadedSessions.class).create(shelf, capacity);
    }

    void arriveDuringALoad() {
        String story = "during a session's load, two more users acquired it, and other sessions came and went";
        others.forEach(cache::acquire);
        finish(
                story,
                loading(() -> {}, this::acquireSlow),
                Racer.running(() -> others.forEach(cache::release)),
                Racer.running(this::acquireSlow),
                Racer.running(() -> others.forEach(this::use)),
                Racer.running(this::acquireSlow));
        assertOneCopyUntilTheLastRelease(story);
    }

    void releaseRightAfterALoad() {
        String story = "in a full cache, A and B shared a load, A released the session at once, and C acquired it";
        others.forEach(cache::acquire);
        Racer first = loading(() -> {}, () -> use(SLOW));
        finish(story, first, Racer.running(this::acquireSlow));
        acquireSlow();
        if (!allTheSameCopy()) {
            fail("%s: B was still using it, but C got a second copy", story);
        }
    }

    /** Only for the stretch: behind a single lock, B has not yet asked when A releases. */
    void keepForAWaiter() {
        releaseRightAfterALoad();
        if (shelf.loadsOf(SLOW) != 1) {
            fail("B waited for A's load, but the session was evicted when A released it, and B loaded it again");
        }
    }

    /** Those who waited for the load may share its failure, or try for themselves. */
    void arriveDuringAFailingLoad(boolean retry) {
        String story = "a session's load threw while two more users waited for it, "
                + (retry ? "its caller tried again at once, " : "") + "and then a fourth acquired it";
        Runnable waiter = () -> {
            Throwable thrown = catchThrowable(this::acquireSlow);
            if (thrown != null && !(thrown instanceof FreyaException)) {
                fail("a waiting user got " + thrown);
            }
        };
        var damaged = new FreyaException("the file is damaged");
        Runnable failure = () -> {
            throw damaged;
        };
        Racer failing = loading(failure, () -> {
            try {
                acquireSlow();
            } catch (FreyaException expected) {
                if (retry) {
                    acquireSlow();
                }
            }
        });
        finish(story, failing, Racer.running(waiter), Racer.running(waiter));
        finish(story, Racer.running(this::acquireSlow));
        assertOneCopyUntilTheLastRelease(story);
    }

    void leaveAfterAFailingLoad() {
        arriveDuringAFailingLoad(false);
        assertEvictedAfterBothRelease("a session's load threw while two more users waited for it; later it was loaded");
    }

    void stopInMapCall(MapCalls maps) {
        String story = "A acquired, released and acquired a session; it was " + maps.stop()
                + ", while B used other sessions and then acquired the same one";
        maps.watch(cache);
        others.forEach(this::use);
        Racer stopped = Racer.pausing(pause -> {
            maps.stopThisThread(pause);
            if (!shelf.isNewestCopy(SLOW, cache.acquire(SLOW))) {
                fail("A got an old copy");
            }
            cache.release(SLOW);
            acquireSlow();
        });
        finish(story, stopped, Racer.running(() -> {
            others.forEach(this::use);
            acquireSlow();
        }));
        maps.unsafeUse().ifPresent(problem -> fail("%s: %s", story, problem));

        cache.release(SLOW);
        others.forEach(cache::acquire);
        acquireSlow();
        if (!allTheSameCopy()) {
            fail("%s: it was in use, but a second copy was loaded", story);
        }
        assertEvictedAfterBothRelease(story);
    }

    void useOthersDuringALoad() {
        use(others.get(0));
        Racer slow = loading(() -> {}, this::acquireSlow);
        Racer waiting = Racer.running(this::acquireSlow);
        Racer other = Racer.running(() -> {
            others.forEach(this::use);
            use(TWIN);
        });
        boolean through = other.getsThrough();
        finish("other sessions were used during a slow load", slow, waiting, other);
        if (!through) {
            fail("other sessions had to wait while %s was loading", SLOW);
        }
        if (!shelf.isNewestCopy(SLOW, copies.get(0))) {
            fail("acquire() did not return what the shelf had loaded");
        }
    }

    /** Starts a user who pauses inside the load of the slow session, and runs {@code then} there when resumed. */
    private Racer loading(Runnable then, Runnable user) {
        Racer racer = Racer.pausing(pause -> {
            shelf.duringLoad.put(SLOW, () -> {
                pause.run();
                then.run();
            });
            user.run();
        });
        racer.getsThrough();
        return racer;
    }

    private void assertOneCopyUntilTheLastRelease(String story) {
        for (int i = 1; i < copies.size(); i++) {
            cache.release(SLOW);
        }
        others.forEach(cache::acquire);
        acquireSlow();
        if (shelf.loadsOf(SLOW) != 1 || !allTheSameCopy()) {
            fail("%s: it never stopped being in use, but %d copies were loaded", story, shelf.loadsOf(SLOW));
        }
    }

    /** The session has two users, and sessions in use fill the cache. */
    private void assertEvictedAfterBothRelease(String story) {
        cache.release(SLOW);
        cache.release(SLOW);
        if (copies.get(0).equals(cache.acquire(SLOW))) {
            fail("%s: after its last release it stayed in a cache that was over its capacity", story);
        }
    }

    private boolean allTheSameCopy() {
        return Collections.frequency(copies, copies.get(0)) == copies.size();
    }

    private static void finish(String story, Racer... racers) {
        for (Racer racer : racers) {
            racer.resume();
        }
        for (Racer racer : racers) {
            if (!racer.ends()) {
                fail("%s: one of them never finished", story);
            }
            racer.finish().ifPresent(thrown -> {
                throw new AssertionError(story + ": threw " + thrown, thrown);
            });
        }
    }

    private void acquireSlow() {
        copies.add(cache.acquire(new String(SLOW.toCharArray())));
    }

    private void use(String id) {
        cache.acquire(id);
        cache.release(id);
    }
}
