package freyalab.kit.scripted;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** An HTTP response before the network has touched it, and the faults that it will meet there. */
record Answer(int status, Map<String, String> headers, Stream<String> body, Faults faults) {
    private static final Map<String, String> JSON = Map.of("content-type", "application/json");
    private static final Map<String, String> EVENTS = Map.of(
            "content-type", "text/event-stream; charset=utf-8", "cache-control", "no-cache", "x-accel-buffering", "no");

    static Answer json(String body, Faults faults) {
        return new Answer(200, JSON, Stream.of(body), faults);
    }

    static Answer events(Stream<String> events, Faults faults) {
        return new Answer(200, EVENTS, events, faults);
    }

    static Answer of(Refusal refusal) {
        return new Answer(refusal.status(), JSON, Stream.of(refusal.json().toString()), Faults.NONE);
    }

    static Answer of(Fault.Status fault) {
        var headers = new HashMap<>(JSON);
        Duration wait = fault.retryAfter();
        if (wait != null) {
            headers.put("retry-after", Long.toString((wait.toMillis() + 999) / 1000));
            headers.put("retry-after-ms", Long.toString(wait.toMillis()));
        }
        var refusal = new Refusal(fault.status(), fault.code(), "An injected fault: status " + fault.status() + ".");
        return new Answer(fault.status(), Map.copyOf(headers), of(refusal).body(), Faults.NONE);
    }
}
