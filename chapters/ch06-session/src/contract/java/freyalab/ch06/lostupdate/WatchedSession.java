package freyalab.ch06.lostupdate;

import static org.assertj.core.api.Assertions.catchThrowable;

import freyalab.kit.race.Racer;
import freyalab.session.SessionBusyException;
import freyalab.session.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One session that a rule moves step by step, with a model of what must happen. Each step has a thread of its own. A
 * change that gets its turn pauses between its read and its write, until {@link #endChange}.
 */
final class WatchedSession {
    private final Locks locks;
    private final Storage storage;
    private final String id;
    private final Story story;
    private final Transcripts transcripts;
    private final List<Change> pending = new ArrayList<>();
    private final List<String> acknowledged = new ArrayList<>();
    private final Deque<Storage.Lock> claims = new ArrayDeque<>();
    private Optional<Storage.Lock> otherProcess = Optional.empty();

    WatchedSession(Locks locks, Storage storage, String id, Story story) {
        this.locks = locks;
        this.storage = storage;
        this.id = id;
        this.story = story;
        transcripts = new Transcripts(locks);
    }

    private final class Change {
        final String name = story.nextName();
        final @Nullable Throwable failure;
        final Racer racer;
        volatile boolean hasRead;
        volatile boolean returned;
        volatile @Nullable Throwable thrown;

        Change(@Nullable Throwable failure) {
            this.failure = failure;
            racer = story.start(pause -> {
                thrown = catchThrowable(() -> transcripts.append(id, name, read -> pauseAndFail(pause)));
                returned = true;
            });
        }

        private void pauseAndFail(Runnable pause) {
            hasRead = true;
            pause.run();
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }

    /** @param failure what the change throws in place of its write, or null */
    void startChange(@Nullable Throwable failure) {
        if (otherProcess.isPresent()) {
            var ran = new AtomicBoolean();
            assertRefused("change()", () -> locks.change(id, () -> ran.set(true)));
            story.require(!ran.get(), "the change ran all the same");
            return;
        }
        var change = new Change(failure);
        story.add(change.name + " arrives at " + id);
        pending.add(change);
        awaitTurn();
    }

    /** Lets the change that has its turn go on to its end. */
    void endChange() {
        if (pending.isEmpty()) {
            return;
        }
        Change change = awaitTurn();
        pending.remove(change);
        story.add(change.name + (change.failure == null ? " writes" : " throws " + change.failure));
        story.require(change.racer.ends(), "its change() did not return");
        story.require(
                Objects.equals(change.thrown, change.failure),
                "its caller got " + Objects.toString(change.thrown, "no exception"));
        if (change.failure == null) {
            acknowledged.add(change.name);
        }
        story.require(
                transcripts.of(id).equals(acknowledged),
                acknowledged + " were acknowledged, but the session holds " + transcripts.of(id));
        if (!pending.isEmpty()) {
            awaitTurn();
        }
    }

    /** Returns the names of all the changes that were stored, in their order. */
    List<String> endAllChanges() {
        while (!pending.isEmpty()) {
            endChange();
        }
        return acknowledged;
    }

    void claim() {
        Runnable claim = () -> claims.add(locks.claim(new String(id.toCharArray())));
        if (otherProcess.isPresent()) {
            assertRefused("claim()", claim);
        } else {
            story.succeeds("a thread claims " + id, claim);
        }
    }

    void closeClaim() {
        if (!claims.isEmpty()) {
            story.succeeds("a claim on " + id + " is closed", claims.remove()::close);
        }
    }

    /** Another process takes the session if it is free, or gives it back if it has it. */
    void switchOtherProcess() {
        if (otherProcess.isPresent()) {
            story.add("the other process frees " + id);
            otherProcess.get().close();
            otherProcess = Optional.empty();
        } else if (!inUse()) {
            checkFileLock();
            story.add("another process locks " + id);
            otherProcess = tryLock();
        }
    }

    void checkFileLock() {
        if (otherProcess.isEmpty()) {
            Optional<Storage.Lock> lock = tryLock();
            lock.ifPresent(Storage.Lock::close);
            story.require(
                    lock.isEmpty() == inUse(),
                    inUse()
                            ? id + " was in use, but another process got its file lock"
                            : "nobody was using " + id + ", but another process could not get its file lock");
        }
    }

    /** Ends whatever is still open, and checks that the session is then free. */
    void finish() {
        endAllChanges();
        while (!claims.isEmpty()) {
            checkFileLock();
            closeClaim();
        }
        checkFileLock();
    }

    /** One of the pending changes must get its turn. The version may choose which. */
    private Change awaitTurn() {
        List<Racer> racers = pending.stream().map(change -> change.racer).toList();
        Racer.reach(() -> pending.stream().anyMatch(change -> change.hasRead || change.returned), racers);
        for (Change change : pending) {
            story.require(
                    !change.returned,
                    change.name + "'s change() " + (change.thrown == null ? "returned" : "threw " + change.thrown)
                            + " before its change had run");
        }
        return pending.stream()
                .filter(change -> change.hasRead)
                .findFirst()
                .orElseThrow(() -> story.failure(
                        "no change to " + id + " was running, but " + pending.get(0).name + " had to wait"));
    }

    private void assertRefused(String method, Runnable call) {
        Optional<Throwable> thrown = story.runs(method + " is called for " + id, call);
        story.require(
                thrown.orElse(null) instanceof SessionBusyException,
                "a SessionBusyException was due, but it threw "
                        + thrown.map(String::valueOf).orElse("nothing"));
    }

    private boolean inUse() {
        return !pending.isEmpty() || !claims.isEmpty();
    }

    private Optional<Storage.Lock> tryLock() {
        try {
            return storage.tryLock(id);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
