package freyalab.ch06.coldsessions;

import static org.assertj.core.api.Assertions.catchThrowable;

import freyalab.kit.lab.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A cache and a model of it, for one thread. The model knows when an idle session has to go, but lets the version
 * choose which. It learns that later: each second load of a session must match one eviction that was due while the
 * session was idle. A load with no such eviction means that the cache kept too little. An eviction that no load ever
 * matches means that it kept too much.
 */
final class WatchedCache {
    private static final int MAX_STEPS_SHOWN = 30;

    final CountingShelf shelf;
    final Cache cache;
    private final int capacity;
    private final List<String> steps = new ArrayList<>();
    private final Map<String, Integer> users = new HashMap<>();
    /** For each session that was loaded and is not in use, the step of its release. Oldest first. */
    private final Map<String, Integer> idleSince = new LinkedHashMap<>();
    /** The steps that called for an eviction that no load has matched yet, with the number in use at that time. */
    private final TreeMap<Integer, Integer> evictionsDue = new TreeMap<>();

    private int inMemory;

    WatchedCache(Version<Cache> version, int capacity, List<String> stored) {
        this.capacity = capacity;
        shelf = new CountingShelf(stored);
        cache = version.create(shelf, capacity);
    }

    /** Returns whether the session had to be loaded. */
    boolean acquire(String id) {
        steps.add("+" + id);
        int loadsBefore = shelf.loadsOf(id);
        Object session = cache.acquire(copyOf(id));
        boolean loaded = shelf.loadsOf(id) > loadsBefore;
        require(shelf.isNewestCopy(id, session), "acquire() did not return what the shelf last loaded for " + id);
        require(shelf.loadsOf(id) <= loadsBefore + 1, "one acquire() loaded " + id + " twice");
        require(!loaded || !users.containsKey(id), id + " was in use, but it came back as a second copy");
        Integer released = idleSince.remove(id);
        if (loaded && released != null) {
            Integer due = evictionsDue.ceilingKey(released);
            require(due != null, id + " had to be loaded again, though there was room for it");
            evictionsDue.remove(due);
        }
        boolean isNew = released == null && !users.containsKey(id);
        inMemory += loaded || isNew ? 1 : 0;
        users.merge(id, 1, Integer::sum);
        noteEviction();
        return loaded;
    }

    /** Does nothing if the session is not in use. */
    void release(String id) {
        if (users.containsKey(id)) {
            steps.add("-" + id);
            cache.release(copyOf(id));
            if (users.merge(id, -1, Integer::sum) == 0) {
                users.remove(id);
                idleSince.put(id, steps.size());
                noteEviction();
            }
        }
    }

    boolean use(String id) {
        boolean loaded = acquire(id);
        release(id);
        return loaded;
    }

    /** Does nothing in a full cache, because a version may make room before it loads, or after. */
    void failToLoad(String id, Throwable failure) {
        if (inMemory < capacity && shelf.loadsOf(id) == 0) {
            steps.add("+" + id + " (its load throws " + failure.getClass().getSimpleName() + ")");
            shelf.duringLoad.put(id, () -> {
                if (failure instanceof Error thrown) {
                    throw thrown;
                }
                throw (RuntimeException) failure;
            });
            Throwable thrown = catchThrowable(() -> cache.acquire(id));
            require(failure.equals(thrown), "acquire() had to throw the shelf's exception, but threw " + thrown);
        }
    }

    /** Acquires every idle session, newest first, to see which of them were still in memory. */
    void checkBound() {
        List<String> idle = new ArrayList<>(idleSince.keySet());
        for (int i = idle.size() - 1; i >= 0; i--) {
            acquire(idle.get(i));
        }
        if (!evictionsDue.isEmpty()) {
            Map.Entry<Integer, Integer> missed = evictionsDue.firstEntry();
            throw failure(
                    missed.getKey(),
                    missed.getValue() + " in use, and more than " + Math.max(capacity, missed.getValue())
                            + " were still in memory: they later came back without a load");
        }
    }

    void require(boolean holds, String problem) {
        if (!holds) {
            throw failure(steps.size(), problem);
        }
    }

    private void noteEviction() {
        if (inMemory > Math.max(capacity, users.size())) {
            inMemory--;
            evictionsDue.put(steps.size(), users.size());
        }
    }

    private AssertionError failure(int step, String problem) {
        String shown = String.join(" ", steps.subList(Math.max(0, step - MAX_STEPS_SHOWN), step));
        return new AssertionError("with a capacity of " + capacity + ", after " + (step > MAX_STEPS_SHOWN ? "... " : "")
                + shown + " (+ acquires, - releases): " + problem);
    }

    /** Two requests never share a String object. */
    private static String copyOf(String id) {
        return new String(id.toCharArray());
    }
}
