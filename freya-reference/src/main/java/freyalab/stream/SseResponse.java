package freyalab.stream;

import freyalab.support.LabOnly;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** An HTTP response that has not begun: all that an event stream needs from a web server. */
@LabOnly
@FunctionalInterface
public interface SseResponse {
    /** Sends status 200 with these headers and returns the body. Nothing is sure to leave until it is flushed. */
    OutputStream begin(Map<String, String> headers) throws IOException;
}
