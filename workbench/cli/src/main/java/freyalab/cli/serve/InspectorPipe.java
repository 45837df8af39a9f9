package freyalab.cli.serve;

import freyalab.stream.SseEvent;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** What the user never sees of one session. It is not stored, and no key gets into it. */
final class InspectorPipe implements Pipe {
    private final Feed feed = new Feed(Limits.INSPECTOR_BUFFER_BYTES);
    private final AtomicInteger requests = new AtomicInteger();
    private final Secrets secrets;
    private final Secrets.Veil thoughts;

    InspectorPipe(Secrets secrets) {
        this.secrets = secrets;
        this.thoughts = secrets.veil();
    }

    @Override
    public Feed feed() {
        return feed;
    }

    Secrets secrets() {
        return secrets;
    }

    int nextRequestNumber() {
        return requests.incrementAndGet();
    }

    void add(ObjectNode event) {
        feed.add(secrets.hide(event));
    }

    synchronized void thought(String piece) {
        add(Events.of("thought").put("text", thoughts.next(piece)));
    }

    @Override
    public SseEvent reset() {
        return Feed.event(Events.bytes(Events.of("reset").put("omitted", feed.dropped())), feed.earliestId());
    }
}
