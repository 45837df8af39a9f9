package freyalab.session;

import freyalab.message.Message;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
        SessionContents.Effect effect = contents.effectOf(record);
        long start = lastSeen.map(SessionInfo::bytes).orElse(0L);
        byte[] line = contents.totalsAfter(record).addTo(Records.toBytes(record), start);
        try {
            log.append(line);
            contents.apply(effect, keptAfterAppending(line));
        } catch (IOException e) {
            throw new StorageException("save session \"" + id + "\"", e);
        } finally {
            lastSeen = storage.describe(id);
        }
    }

    private UnaryOperator<Message> keptAfterAppending(byte[] line) {
        // Counted from the end, because the log may first have taken back an earlier write that failed.
        Optional<SessionInfo> file = storesLinesAsGiven() ? storage.describe(id) : Optional.empty();
        if (file.isEmpty()) {
            return UnaryOperator.identity();
        }
        return new StoredLine(storage, id, file.get().bytes() - line.length - 1, line)::leaveDataOnDisk;
    }

    /** Another log may store its records in any form, so their places in the file are not known. */
    private boolean storesLinesAsGiven() {
        return log instanceof SessionLog;
    }

    private void load() {
        var loaded = new SessionContents();
        log = logs.apply(id);
        try {
            log.recover(storesLinesAsGiven() ? loaded.readerOf(storage, id) : loaded::replay);
        } catch (IOException e) {
            throw new StorageException("open session \"" + id + "\"", e);
        }
        contents = loaded;
        lastSeen = storage.describe(id);
    }
}
