package freyalab.ch06.lostupdate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Conversations that are appended to by read, modify and write, with only the locks under test to protect them. */
public final class Transcripts {
    private final Map<String, List<String>> stored = new ConcurrentHashMap<>();
    private final Locks locks;

    public Transcripts(Locks locks) {
        this.locks = locks;
    }

    /** Runs {@code meanwhile} between the read and the write, with what was read. */
    public void append(String session, String message, Consumer<List<String>> meanwhile) {
        // Copies the id, because two requests never share a String object. A lock on the id itself must fail.
        locks.change(new String(session.toCharArray()), () -> {
            List<String> read = of(session);
            meanwhile.accept(read);
            var longer = new ArrayList<>(read);
            longer.add(message);
            stored.put(session, longer);
        });
    }

    public void append(String session, String message) {
        append(session, message, read -> {});
    }

    public List<String> of(String session) {
        return stored.getOrDefault(session, List.of());
    }
}
