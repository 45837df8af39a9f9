package freyalab.session;

import freyalab.message.Message;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Hears a session's records in the order in which they were stored. */
public interface Timeline {
    void message(Message message);

    void snapshot(Snapshot snapshot);

    /** What was given to {@link SessionStore#trace}. The fields are not checked. */
    void trace(JsonNode event, List<String> body);
}
