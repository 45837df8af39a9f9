package freyalab.ch06.coldsessions;

import freyalab.session.Shelf;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Makes a new copy of a session for each load, and counts them. */
final class CountingShelf implements Shelf<Object> {
    final List<String> stored;
    /** Runs once, inside the next load of that session. It may pause or throw. */
    final Map<String, Runnable> duringLoad = new ConcurrentHashMap<>();

    private final Map<String, Integer> loads = new ConcurrentHashMap<>();
    private final Map<String, Object> newest = new ConcurrentHashMap<>();

    CountingShelf(List<String> stored) {
        this.stored = new CopyOnWriteArrayList<>(stored);
    }

    @Override
    public List<String> ids() {
        return List.copyOf(stored);
    }

    @Override
    public Object load(String id) {
        Runnable hook = duringLoad.remove(id);
        if (hook != null) {
            hook.run();
        }
        var copy = new Object();
        loads.merge(id, 1, Integer::sum);
        newest.put(id, copy);
        return copy;
    }

    /** A load that threw does not count. */
    int loadsOf(String id) {
        return loads.getOrDefault(id, 0);
    }

    int sessionsLoaded() {
        return loads.size();
    }

    boolean isNewestCopy(String id, Object session) {
        return newest.containsKey(id) && newest.get(id).equals(session);
    }
}
