package freyalab.ch06.coldsessions;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch06.maps.MapCalls;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The rules count loads: a session that is acquired without a load was still in memory. */
@Contract
final class ColdSessionsContract {
    private static final int HEAD_STARTS = 12;

    private final Version<Cache> version;
    private final Random random;
    private final String prefix;
    private final int capacity;
    private final List<String> stored;
    private final WatchedCache watched;

    ColdSessionsContract(Version<Cache> version, Random random) {
        this.version = version;
        this.random = random;
        prefix = Character.toString('a' + random.nextInt(26));
        capacity = 3 + random.nextInt(4);
        stored = ids(3 * capacity);
        watched = new WatchedCache(version, capacity, stored);
    }

    @Rule(number = 1, id = "one-copy", says = "Users of one session share one copy, even if they arrive together.")
    void oneCopy() {
        watched.acquire(stored.get(0));
        watched.acquire(stored.get(0));
        races().arriveDuringALoad();
        races().arriveDuringAFailingLoad(false);
        // No fake is called when a waiting thread wakes, so it cannot be paused there. The thread that loaded is
        // already running and is usually ahead. Right code passes whichever is first.
        for (int i = 0; i < HEAD_STARTS; i++) {
            races().releaseRightAfterALoad();
            races().arriveDuringAFailingLoad(true);
        }
    }

    @Rule(number = 2, id = "cheap-start", says = "Starting and listing load no session.")
    void cheapStart() {
        assertListsTheShelf();
        assertThat(watched.shelf.sessionsLoaded())
                .withFailMessage("nobody had asked for a session, but %d were loaded", watched.shelf.sessionsLoaded())
                .isZero();
        watched.use(stored.get(0));
        watched.require(watched.shelf.sessionsLoaded() == 1, "sessions that nobody had asked for were loaded");
        stored.subList(1, stored.size()).forEach(watched::use);
        watched.shelf.stored.add("added-by-another-process");
        assertListsTheShelf();
    }

    @Rule(number = 3, id = "stays-warm", says = "Sessions that fit in the capacity are loaded once.")
    void staysWarm() {
        for (int places : List.of(capacity, 1_030 + random.nextInt(50))) {
            List<String> ids = ids(places);
            var cache = new WatchedCache(version, places, ids);
            ids.forEach(cache::use);
            ids.forEach(cache::use);
        }
    }

    @Rule(number = 4, id = "bounded", says = "No idle session stays in memory beyond the capacity.")
    void bounded() {
        stored.forEach(watched::use);
        watched.checkBound();
        stored.forEach(watched::release); // Checking acquired them all.
        watched.checkBound();
    }

    @Rule(number = 5, id = "in-use-stays", says = "A session is never evicted while anyone is using it.")
    void inUseStays() {
        String held = stored.get(0);
        for (int users : List.of(2, 300)) {
            var cache = new WatchedCache(version, capacity, stored);
            IntStream.range(0, users).forEach(user -> cache.acquire(held));
            IntStream.range(1, users).forEach(user -> cache.release(held));
            stored.subList(1, stored.size()).forEach(cache::acquire);
            cache.acquire(held);
        }
    }

    @Rule(
            number = 6,
            id = "any-requests",
            says = "All this holds for acquires, releases and failed loads in any order.")
    void anyRequests() {
        Property.forAll(random, 150, choices -> Requests.generate(choices, stored), requests -> {
            var cache = new WatchedCache(version, requests.capacity(), List.of());
            requests.steps().forEach(step -> step.applyTo(cache));
            cache.checkBound();
        });

        // Chance alone would not always put a failed load between the others.
        watched.use(stored.get(0));
        watched.failToLoad(stored.get(capacity), new IllegalStateException());
        watched.failToLoad(stored.get(capacity + 1), new StackOverflowError());
        stored.subList(1, capacity).forEach(watched::use);
        watched.use(stored.get(0));
        watched.use(stored.get(capacity));
        stored.forEach(watched::use);
        watched.checkBound();
        races().leaveAfterAFailingLoad();
    }

    @Rule(number = 7, id = "check-then-act", says = "A thread may be stopped between any two of its calls to a map.")
    void checkThenAct() {
        int places = 1 + random.nextInt(2);
        MapCalls.stopAfterEach(maps -> new Races(version, places, ids(places + 1)).stopInMapCall(maps));
    }

    @Rule(number = 8, id = "least-recent", says = "The session that has been idle longest goes first.", stretch = true)
    void leastRecent() {
        List<String> few = stored.subList(0, capacity);
        Property.forAll(random, 20, choices -> choices.shuffled(few), releases -> {
            var cache = new WatchedCache(version, capacity, List.of());
            few.forEach(cache::acquire);
            releases.forEach(cache::release);
            cache.use(releases.get(0));
            cache.use(stored.get(capacity));
            List<String> due = new ArrayList<>(releases);
            String oldest = due.remove(1);
            due.forEach(
                    id -> cache.require(!cache.acquire(id), id + " was evicted, but " + oldest + " was idle longer"));
        });
    }

    @Rule(number = 9, id = "slow-load", says = "A slow load holds up no other session.", stretch = true)
    void slowLoad() {
        races().useOthersDuringALoad();
        for (int i = 0; i < HEAD_STARTS; i++) {
            races().keepForAWaiter();
        }
    }

    private Races races() {
        return new Races(version, capacity, stored);
    }

    private void assertListsTheShelf() {
        List<String> listed = watched.cache.ids();
        assertThat(listed)
                .withFailMessage("the shelf has %s, but ids() gave %s", watched.shelf.stored, listed)
                .containsExactlyInAnyOrderElementsOf(watched.shelf.stored);
    }

    private List<String> ids(int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }
}
