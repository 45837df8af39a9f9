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

/** The rooms that are in use. One that nobody visits has its turn stopped, and is then forgotten. */
final class Rooms {
    /** A learner's part may never look at the cancellation. */
    static final int TIMEOUT_SECONDS = 3;

    private final Map<Address, Entry> entries = new HashMap<>();
    private final Limits limits;
    private final KeyRedactor keys;

    Rooms(Limits limits, KeyRedactor keys) {
        this.limits = limits;
        this.keys = keys;
    }

    private static final class Entry {
        final Room room;
        int visitors;
        long lastLeft = System.nanoTime();

        Entry(Room room) {
            this.room = room;
        }

        boolean isIdle() {
            return visitors == 0 && room.turn().isEmpty();
        }
    }

    /** Keeps a room from being forgotten until it is closed. */
    record Visit(Room room, Runnable leave) implements AutoCloseable {
        @Override
        public void close() {
            leave.run();
        }
    }

    KeyRedactor keys() {
        return keys;
    }

    synchronized Visit visit(Address address, SessionStore store) {
        if (!entries.containsKey(address) && entries.size() >= limits.rooms()) {
            forgetLongestIdle();
        }
        Entry entry = entries.computeIfAbsent(address, absent -> {
            var chat = new ChatPipe(() -> Stored.transcript(store, address.session()));
            return new Entry(new Room(address, chat, new InspectorPipe(keys)));
        });
        entry.visitors++;
        return new Visit(entry.room, () -> leave(entry));
    }

    private synchronized void leave(Entry entry) {
        entry.visitors--;
        entry.lastLeft = System.nanoTime();
    }

    private void forgetLongestIdle() {
        Entry longest = entries.values().stream()
                .filter(Entry::isIdle)
                .min(Comparator.comparingLong(entry -> entry.lastLeft))
                .orElseThrow(() -> new Rejection(503, limits.rooms() + " sessions are in use already"));
        entries.remove(longest.room.address());
    }

    synchronized Optional<Room> find(Address address) {
        return Optional.ofNullable(entries.get(address)).map(entry -> entry.room);
    }

    void sweep() {
        forgetUnwatched().forEach(LiveTurn::stop);
    }

    /** Returns the turns that keep an unwatched room alive. */
    private synchronized List<LiveTurn> forgetUnwatched() {
        long now = System.nanoTime();
        List<Entry> unwatched = entries.values().stream()
                .filter(entry -> entry.visitors == 0
                        && now - entry.lastLeft > limits.unwatched().toNanos())
                .toList();
        unwatched.stream().filter(Entry::isIdle).forEach(entry -> entries.remove(entry.room.address()));
        return turnsOf(unwatched);
    }

    /** Stops every turn, and gives them a moment to store what they have. */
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
        return entries.stream().flatMap(entry -> entry.room.turn().stream()).toList();
    }
}
