package freyalab.session;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * All the conversations in one {@link Storage}. Safe for any thread. A store needs no closing: only an open
 * {@link Session} holds a lock or a file descriptor.
 */
public final class SessionStore {
    private static final int CACHED_SESSIONS = 32;

    private final Storage storage;
    private final Consumer<String> notices;
    private final SessionLocks locks;
    private final SessionCache<Conversation> cache;

    /** Reports repairs to the {@link System.Logger}. */
    public SessionStore(Storage storage) {
        this(storage, notice -> System.getLogger("freyalab.session").log(System.Logger.Level.WARNING, notice));
    }

    /** Tells {@code notices} of each repair, in a sentence that is fit to show. */
    public SessionStore(Storage storage, Consumer<String> notices) {
        this.storage = storage;
        this.notices = notices;
        this.locks = new SessionLocks(storage);
        this.cache = new SessionCache<>(new Conversations(), CACHED_SESSIONS);
    }

    /** @throws freyalab.support.FreyaException saying why, if no session can have this id */
    public static void checkId(String id) {
        FileNames.check(id);
    }

    public static SessionStore inMemory() {
        return new SessionStore(new MemoryStorage());
    }

    /**
     * Opens a session for writing. A new one is stored from its first change on. Handles from one store share the
     * conversation; other stores and processes are refused until the last of them is closed.
     *
     * @throws SessionBusyException if another process or store has it open
     */
    public Session open(String id) {
        FileNames.check(id);
        var handle = new Handle(id, locks, cache);
        try {
            handle.catchUp();
            return handle;
        } catch (RuntimeException | Error e) {
            handle.close();
            throw e;
        }
    }

    /** The stored sessions, last changed first. Reads none of them. */
    public List<SessionInfo> list() {
        return cache.ids().stream()
                .flatMap(id -> storage.describe(id).stream())
                .sorted(Comparator.comparing(SessionInfo::modified).reversed().thenComparing(SessionInfo::id))
                .toList();
    }

    /** Reads a session even while it is being written: takes no lock, repairs nothing and creates nothing. */
    public Optional<StoredSession> read(String id) {
        FileNames.check(id);
        var contents = new Contents();
        try {
            int unfinishedBytes = new SessionLog(storage, id, notices).read(contents::replay);
            return storage.describe(id).map(exists -> contents.toStored(id, unfinishedBytes));
        } catch (IOException e) {
            throw new StorageException("read session \"" + id + "\"", e);
        }
    }

    private final class Conversations implements Shelf<Conversation> {
        @Override
        public List<String> ids() {
            try {
                return storage.ids();
            } catch (IOException e) {
                throw new StorageException("list the sessions", e);
            }
        }

        @Override
        public Conversation load(String id) {
            return new Conversation(storage, id, notices);
        }
    }
}
