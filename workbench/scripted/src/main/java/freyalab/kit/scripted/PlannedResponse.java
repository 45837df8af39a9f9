package freyalab.kit.scripted;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** An HTTP response that is not sent yet, and the network faults to apply when it is. */
record PlannedResponse(int status, Map<String, String> headers, Stream<String> body, Faults faults) {
    private static final Map<String, String> JSON = Map.of("content-type", "application/json");
    private static final Map<String, String> EVENTS = Map.of(
            "content-type", "text/event-stream; charset=utf-8", "cache-control", "no-cache", "x-accel-buffering", "no");

    static PlannedResponse json(String body, Faults faults) {
        return new PlannedResponse(200, JSON, Stream.of(body), faults);
    }

    static PlannedResponse events(Stream<String> events, Faults faults) {
        return new PlannedResponse(200, EVENTS, events, faults);
    }

    static PlannedResponse error(Refusal refusal, WireProtocol wire, Faults faults) {
        var headers = new HashMap<>(JSON);
        refusal.retryAfter().ifPresent(wait -> {
            headers.put("retry-after", Long.toString((wait.toMillis() + 999) / 1000));
            headers.put("retry-after-ms", Long.toString(wait.toMillis()));
        });
        return new PlannedResponse(wire.status(refusal), Map.copyOf(headers), Stream.of(wire.error(refusal)), faults);
    }
}
