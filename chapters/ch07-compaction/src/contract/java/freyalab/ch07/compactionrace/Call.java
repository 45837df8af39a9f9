package freyalab.ch07.compactionrace;

import freyalab.compaction.Compaction;
import freyalab.kit.race.Racer;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One call of {@code run}, with a thread and a handle of its own. Its pass waits until it is told how to end. */
final class Call {
    static final int NO_PAUSE = -1;

    final String name;
    final String sessionId;
    final Cancellation cancellation = new Cancellation();

    /** Whether it has come to the use of the session that it pauses at, and has not gone on yet. */
    volatile boolean paused;

    volatile boolean ended;
    volatile boolean returned;
    volatile @Nullable Throwable thrown;

    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final AtomicInteger sessionUses = new AtomicInteger();
    private volatile @Nullable History read;
    private volatile @Nullable Thread passThread;
    private @Nullable Actor actor;

    Call(String name, String sessionId) {
        this.name = name;
        this.sessionId = sessionId;
    }

    /** @param pauseAt how often the version may use the session before the call pauses */
    void start(Runner runner, SessionStore store, int pauseAt) {
        actor = Actor.running(() -> {
            // An equal id in a new string, so that a lock on the string itself guards nothing.
            try (Session handle = store.open(String.valueOf(sessionId.toCharArray()))) {
                returned = runner.run(watched(handle, pauseAt), this::pass, cancellation);
            } catch (RuntimeException | Error e) {
                thrown = e;
            }
            ended = true;
        });
    }

    boolean hasBegun() {
        return read != null;
    }

    boolean waitsForModel() {
        return hasBegun() && !ending.isDone();
    }

    /** The thread that its pass was last called on. */
    Thread passThread() {
        return Objects.requireNonNull(passThread);
    }

    /** The history that its pass was last given. */
    History read() {
        return Objects.requireNonNull(read);
    }

    Actor actor() {
        return Objects.requireNonNull(actor);
    }

    /** Lets it go on from its pause, and returns once it has ended or blocked. */
    void goOn() {
        resume();
        Racer.reach(() -> !paused, List.of(actor().racer()));
        actor().racer().goOn();
    }

    void resume() {
        resumed.complete(true);
    }

    void end(Ending how) {
        ending.complete(how);
    }

    private Compaction pass(History history) {
        passThread = Thread.currentThread();
        read = history;
        return ending.join().resultFor(history);
    }

    private Session watched(Session handle, int pauseAt) {
        return new WatchedSession(handle, method -> {
            if (sessionUses.getAndIncrement() == pauseAt) {
                paused = true;
                resumed.join();
                paused = false;
            }
            if (method.equals("compact") && ending.getNow(Ending.UNCHANGED) == Ending.STORE_FAILS) {
                throw new FreyaException("the disk is full");
            }
        });
    }
}
