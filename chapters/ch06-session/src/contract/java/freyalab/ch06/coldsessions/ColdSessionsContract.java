package freyalab.ch06.coldsessions;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.Shelf;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** The rules count loads: a session that is acquired without a load was still in memory. */
@Contract
final class ColdSessionsContract {
    private final List<String> loads = new CopyOnWriteArrayList<>();
    private final Map<String, Runnable> duringLoad = new ConcurrentHashMap<>();
    private final int capacity;
    private final List<String> stored;
    private final Cache cache;

    ColdSessionsContract(Version<Cache> version, Random random) {
        capacity = 3 + random.nextInt(4);
        stored = IntStream.range(0, 30 + random.nextInt(20))
                .mapToObj(i -> "user-" + i)
                .toList();
        cache = version.create(new CountingShelf(), capacity);
    }

    private final class CountingShelf implements Shelf<Object> {
        @Override
        public List<String> ids() {
            return stored;
        }

        @Override
        public Object load(String id) {
            loads.add(id);
            duringLoad.getOrDefault(id, () -> {}).run();
            return new Object();
        }
    }

    @Rule(number = 1, id = "one-copy", says = "Users of one session share one copy, even if they arrive together.")
    void oneCopy() {
        assertThat(cache.acquire("user-0"))
                .withFailMessage("user-0 was acquired twice, and two different objects came back")
                .isSameAs(cache.acquire("user-0"));

        List<Object> copies = new CopyOnWriteArrayList<>();
        Racer.finishAll(pausedWhileLoading("new", copies), Racer.running(() -> copies.add(cache.acquire("new"))));
        assertThat(copies.get(0))
                .withFailMessage("a session was acquired again while it was loading, and two copies came back")
                .isSameAs(copies.get(1));
    }

    @Rule(number = 2, id = "cheap-start", says = "Starting and listing load no session.")
    void cheapStart() {
        List<String> listed = cache.ids();
        assertThat(loads)
                .withFailMessage("nobody had asked for a session, but %d were loaded", loads.size())
                .isEmpty();
        assertThat(listed)
                .withFailMessage("%d sessions are stored, but ids() gave %s", stored.size(), listed)
                .containsExactlyInAnyOrderElementsOf(stored);
    }

    @Rule(number = 3, id = "stays-warm", says = "Sessions that fit in the capacity are loaded once.")
    void staysWarm() {
        List<String> few = stored.subList(0, capacity);
        few.forEach(this::use);
        few.forEach(this::use);
        few.forEach(id -> assertLoadedOnce(id, capacity + " sessions were each used twice"));
    }

    @Rule(number = 4, id = "bounded", says = "No more idle sessions than the capacity stay in memory.")
    void bounded() {
        stored.forEach(this::use);
        assertFewInMemory("used one after another");
        stored.forEach(cache::release); // Counting acquired them all.
        assertFewInMemory("in use together and then released");
    }

    @Rule(number = 5, id = "in-use-stays", says = "A session is never evicted while anyone is using it.")
    void inUseStays() {
        Object held = cache.acquire("user-0");
        use("user-0");
        List<String> others = stored.subList(1, stored.size());
        others.forEach(this::use);
        others.forEach(cache::acquire);
        assertThat(cache.acquire("user-0"))
                .withFailMessage(
                        "user-0 had two users and one left; after %d other sessions, it came back as a second copy",
                        others.size())
                .isSameAs(held);
    }

    @Rule(number = 6, id = "least-recent", says = "The session that has been idle longest goes first.", stretch = true)
    void leastRecent() {
        for (String id : stored) {
            use("user-0");
            use(id);
        }
        assertLoadedOnce("user-0", "every second request was for user-0");
    }

    @Rule(number = 7, id = "slow-load", says = "A slow load holds up no other session.", stretch = true)
    void slowLoad() {
        Racer slow = pausedWhileLoading("huge", new CopyOnWriteArrayList<>());
        Racer other = Racer.running(() -> use("user-0"));
        boolean through = other.getsThrough();
        Racer.finishAll(slow, other);
        assertThat(through)
                .withFailMessage("user-0 had to wait while another session was loading")
                .isTrue();
    }

    private Racer pausedWhileLoading(String id, List<Object> copies) {
        Racer racer = Racer.pausing(pause -> {
            duringLoad.put(id, pause);
            copies.add(cache.acquire(id));
        });
        racer.getsThrough();
        return racer;
    }

    /** Acquires every session, newest first, so that no session is evicted before it is counted. */
    private void assertFewInMemory(String how) {
        loads.clear();
        for (int i = stored.size() - 1; i >= 0; i--) {
            cache.acquire(stored.get(i));
        }
        int inMemory = stored.size() - loads.size();
        assertThat(inMemory)
                .withFailMessage(
                        "%d sessions were %s; with a capacity of %d, %d were still in memory",
                        stored.size(), how, capacity, inMemory)
                .isLessThanOrEqualTo(capacity);
    }

    private void assertLoadedOnce(String id, String story) {
        int times = Collections.frequency(loads, id);
        assertThat(times)
                .withFailMessage("%s, with a capacity of %d, but %s was loaded %d times", story, capacity, id, times)
                .isEqualTo(1);
    }

    private void use(String id) {
        cache.acquire(id);
        cache.release(id);
    }
}
