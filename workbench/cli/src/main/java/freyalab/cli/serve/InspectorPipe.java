package freyalab.cli.serve;

import freyalab.stream.SseEvent;
import freyalab.support.KeyRedactor;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** The events of one session that the chat hides. They are not stored, and API keys are redacted. */
final class InspectorPipe implements Pipe {
    private final EventBuffer buffer = new EventBuffer(Limits.INSPECTOR_BUFFER_BYTES);
    private final AtomicInteger requests = new AtomicInteger();
    private final KeyRedactor keys;
    private final StreamRedactor thoughts;

    InspectorPipe(KeyRedactor keys) {
        this.keys = keys;
        this.thoughts = new StreamRedactor(keys);
    }

    @Override
    public EventBuffer buffer() {
        return buffer;
    }

    KeyRedactor keys() {
        return keys;
    }

    int nextRequestNumber() {
        return requests.incrementAndGet();
    }

    void add(ObjectNode event) {
        buffer.add(keys.redact(event));
    }

    synchronized void thought(String piece) {
        add(Events.of("thought").put("text", thoughts.next(piece)));
    }

    @Override
    public SseEvent reset() {
        return EventBuffer.event(
                Events.bytes(Events.of("reset").put("omitted", buffer.dropped())), buffer.earliestId());
    }
}
