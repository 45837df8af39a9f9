package freyalab.cli.trace;

import freyalab.session.SessionStore;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import freyalab.support.KeyRedactor;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** Times events, removes the keys from them, and stores them. A failure to store one fails no turn. */
record TraceWriter(SessionStore store, Clock clock, KeyRedactor keys, Consumer<String> warnings) {
    ObjectNode begin(String type) {
        return Json.MAPPER
                .createObjectNode()
                .put("event", type)
                .put("time", clock.instant().truncatedTo(ChronoUnit.MILLIS).toString());
    }

    long millisSince(Instant start) {
        return Duration.between(start, clock.instant()).toMillis();
    }

    void write(String sessionId, ObjectNode event, List<String> body) {
        try {
            store.trace(
                    sessionId,
                    (ObjectNode) keys.redact(event),
                    body.stream().map(keys::redact).toList());
        } catch (FreyaException e) {
            warnings.accept("the session's trace misses an event: " + e.getMessage());
        }
    }

    static String describe(Throwable failure) {
        return failure instanceof FreyaException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
