package freyalab.session;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A session's log and its contents, kept in step. Only {@link #contents} may be called without the session's lock. */
final class LoadedSession {
    private final Storage storage;
    private final String id;
    private final Function<String, RecordLog> logs;
    private RecordLog log;
    private volatile SessionContents contents;
    private Optional<SessionInfo> lastSeen;

    LoadedSession(Storage storage, String id, Function<String, RecordLog> logs) {
        this.storage = storage;
        this.id = id;
        this.logs = logs;
        load();
    }

    SessionContents contents() {
        return contents;
    }

    /** An idle session keeps its place in the cache but not its lock, so another process may have written to it. */
    void catchUp() {
        if (!storage.describe(id).equals(lastSeen)) {
            load();
        }
    }

    /** Writes to disk before memory, so that no reader sees a change that a crash could still undo. */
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
        var loaded = new SessionContents();
        log = logs.apply(id);
        try {
            log.recover(loaded::replay);
        } catch (IOException e) {
            throw new StorageException("open session \"" + id + "\"", e);
        }
        contents = loaded;
        lastSeen = storage.describe(id);
    }
}
