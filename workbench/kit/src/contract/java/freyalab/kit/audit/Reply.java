package freyalab.kit.audit;

import freyalab.kit.scripted.Fault;
import freyalab.message.AssistantMessage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the server does with one request.
 *
 * @param delay before the status line
 */
record Reply(AssistantMessage message, List<Fault> faults, Duration delay) {
    static Reply of(AssistantMessage message) {
        return new Reply(message, List.of(), Duration.ZERO);
    }

    static Reply of(String text) {
        return of(new AssistantMessage(text));
    }

    Reply with(Fault... more) {
        return new Reply(
                message, Stream.concat(faults.stream(), Stream.of(more)).toList(), delay);
    }

    Reply after(Duration wait) {
        return new Reply(message, faults, wait);
    }
}
