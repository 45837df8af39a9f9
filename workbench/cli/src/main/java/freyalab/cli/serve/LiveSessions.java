package freyalab.cli.serve;

import freyalab.session.SessionStore;
import freyalab.support.KeyRedactor;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The sessions that are in use. If one has no client for a while, its turn is stopped and it is evicted. */
final class LiveSessions {
    /** How long to wait for a cancelled turn. A learner's part may ignore the cancellation. */
    static final int TIMEOUT_SECONDS = 3;

    private final Map<SessionKey, Entry> entries = new HashMap<>();
    private final Limits limits;
    private final KeyRedactor keys;

    LiveSessions(Limits limits, KeyRedactor keys) {
        this.limits = limits;
        this.keys = keys;
    }

    private static final class Entry {
        final LiveSession live;
        int leases;
        long lastReleased = System.nanoTime();

        Entry(LiveSession live) {
            this.live = live;
        }

        boolean isIdle() {
            return leases == 0 && live.turn().isEmpty();
        }
    }

    /** While it is open, the session is not evicted. */
    record Lease(LiveSession live, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    KeyRedactor keys() {
        return keys;
    }

    synchronized Lease lease(SessionKey key, SessionStore store) {
        if (!entries.containsKey(key) && entries.size() >= limits.sessions()) {
            evictLongestIdle();
        }
        Entry entry = entries.computeIfAbsent(key, absent -> {
            var chat = new ChatPipe(() -> SessionReader.transcript(store, key.session()));
            return new Entry(new LiveSession(key, chat, new InspectorPipe(keys)));
        });
        entry.leases++;
        return new Lease(entry.live, () -> release(entry));
    }

    private synchronized void release(Entry entry) {
        entry.leases--;
        entry.lastReleased = System.nanoTime();
    }

    private void evictLongestIdle() {
        Entry longest = entries.values().stream()
                .filter(Entry::isIdle)
                .min(Comparator.comparingLong(entry -> entry.lastReleased))
                .orElseThrow(() -> new Rejection(503, limits.sessions() + " sessions are in use already"));
        entries.remove(longest.live.key());
    }

    synchronized Optional<LiveSession> find(SessionKey key) {
        return Optional.ofNullable(entries.get(key)).map(entry -> entry.live);
    }

    synchronized List<LiveSession> all(HomeKind homeKind) {
        return entries.values().stream()
                .map(entry -> entry.live)
                .filter(live -> live.key().homeKind() == homeKind)
                .toList();
    }

    void sweep() {
        evictUnwatched().forEach(LiveTurn::stop);
    }

    /** Returns the running turns of unwatched sessions. Those sessions can be evicted only after their turn. */
    private synchronized List<LiveTurn> evictUnwatched() {
        long now = System.nanoTime();
        List<Entry> unwatched = entries.values().stream()
                .filter(entry -> entry.leases == 0
                        && now - entry.lastReleased > limits.unwatched().toNanos())
                .toList();
        unwatched.stream().filter(Entry::isIdle).forEach(entry -> entries.remove(entry.live.key()));
        return turnsOf(unwatched);
    }

    /** Stops every turn, and waits briefly for them to store their text. */
    void stopAll() {
        List<LiveTurn> turns = allTurns();
        turns.forEach(LiveTurn::stop);
        CompletableFuture.allOf(turns.stream().map(LiveTurn::ended).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private synchronized List<LiveTurn> allTurns() {
        return turnsOf(List.copyOf(entries.values()));
    }

    private static List<LiveTurn> turnsOf(List<Entry> entries) {
        return entries.stream().flatMap(entry -> entry.live.turn().stream()).toList();
    }
}
