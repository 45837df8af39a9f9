package freyalab.session;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** A session's log and its contents, kept in step. Only {@link #contents} may be called without the session's lock. */
final class Conversation {
    private final Storage storage;
    private final String id;
    private final Consumer<String> notices;
    private SessionLog log;
    private volatile Contents contents;
    private Optional<SessionInfo> lastSeen;

    Conversation(Storage storage, String id, Consumer<String> notices) {
        this.storage = storage;
        this.id = id;
        this.notices = notices;
        load();
    }

    Contents contents() {
        return contents;
    }

    /** An idle session keeps its place in the cache but not its lock, so another process may have written to it. */
    void catchUp() {
        if (!storage.describe(id).equals(lastSeen)) {
            load();
        }
    }

    /** The disk first and memory second: nobody sees a change that a crash could still take back. */
    void write(JsonNode record) {
        if (!contents.started()) {
            store(Records.header());
        }
        store(record);
    }

    private void store(JsonNode record) {
        Runnable effect = contents.effectOf(record);
        try {
            log.append(Records.toBytes(record));
            contents.apply(effect);
        } catch (IOException e) {
            throw new StorageException("save session \"" + id + "\"", e);
        } finally {
            lastSeen = storage.describe(id);
        }
    }

    private void load() {
        var loaded = new Contents();
        log = new SessionLog(storage, id, notices);
        try {
            log.recover(loaded::replay);
        } catch (IOException e) {
            throw new StorageException("open session \"" + id + "\"", e);
        }
        contents = loaded;
        lastSeen = storage.describe(id);
    }
}
