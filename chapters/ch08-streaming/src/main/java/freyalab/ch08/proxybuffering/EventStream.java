package freyalab.ch08.proxybuffering;

import freyalab.stream.SseEvent;
import java.io.IOException;

/**
 * The server's end of an event stream, for one thread. Implementations take an {@code SseResponse}, and begin it once.
 * Both methods throw an {@code IOException} when the reader has gone.
 */
public interface EventStream {
    void send(SseEvent event) throws IOException;

    /** Called when there has been nothing to send for a while, to keep the connection open. */
    void heartbeat() throws IOException;
}
