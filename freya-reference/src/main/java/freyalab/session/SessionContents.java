package freyalab.session;

import freyalab.message.Message;
import freyalab.support.FreyaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The messages and state that a session's records describe. A live session and a reloaded one are built by the same
 * code from the same records, so they cannot differ. Its monitor is never held across a write to disk, so readers do
 * not wait for one.
 */
final class SessionContents {
    private final List<Message> transcript = new ArrayList<>();
    private boolean started;
    private Snapshot snapshot = Snapshot.NONE;
    private int compactions;
    private SessionState state = SessionState.NEW;

    /** The reader for a {@link SessionLog}. */
    boolean replay(byte[] line) {
        Optional<JsonNode> record = Records.parse(line);
        record.filter(json -> !json.isMissingNode()).ifPresent(json -> apply(effectOf(json)));
        return record.isPresent();
    }

    /** Checks a record now and returns its effect for later, so that what could not be read back is never written. */
    synchronized Runnable effectOf(JsonNode record) {
        var json = new Fields(record);
        if (!started) {
            Records.checkHeader(json);
            return () -> started = true;
        }
        switch (json.text("type")) {
            case "message" -> {
                Message message = MessageJson.fromJson(json);
                return () -> transcript.add(message);
            }
            case "snapshot" -> {
                Snapshot next = withinTranscript(Records.snapshot(json));
                return () -> {
                    snapshot = next;
                    compactions++;
                };
            }
            case "state" -> {
                SessionState next = StateJson.fromJson(json);
                return () -> state = next;
            }
            default -> throw new FreyaException("\"type\" must be message, snapshot or state");
        }
    }

    synchronized void apply(Runnable effect) {
        effect.run();
    }

    synchronized boolean started() {
        return started;
    }

    synchronized int compactions() {
        return compactions;
    }

    synchronized SessionState state() {
        return state;
    }

    synchronized List<Message> transcript() {
        return List.copyOf(transcript);
    }

    synchronized History history() {
        List<Message> kept = new ArrayList<>();
        for (int i = snapshot.dropped(); i < transcript.size(); i++) {
            kept.add(snapshot.shortened().getOrDefault(i, transcript.get(i)));
        }
        return new History(compactions, snapshot, kept);
    }

    synchronized StoredSession toStored(String id, int unfinishedBytes) {
        return new StoredSession(id, transcript, snapshot, state, unfinishedBytes);
    }

    private Snapshot withinTranscript(Snapshot next) {
        int size = transcript.size();
        if (next.dropped() < 0
                || next.dropped() > size
                || next.shortened().keySet().stream().anyMatch(index -> index < 0 || index >= size)) {
            throw new FreyaException("the snapshot points outside the " + size + " messages before it");
        }
        return next;
    }
}
