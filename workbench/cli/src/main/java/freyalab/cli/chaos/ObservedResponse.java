package freyalab.cli.chaos;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** Passes a response on unchanged. Before each event, the schedule may cancel or run background work. */
final class ObservedResponse implements Transport.Response {
    private final Transport.Response provider;
    private final StepState state;
    private final BackgroundExecutor background;
    private final Cancellation cancellation;
    private String eventSoFar = "";

    ObservedResponse(
            Transport.Response provider, StepState state, BackgroundExecutor background, Cancellation cancellation) {
        this.provider = provider;
        this.state = state;
        this.background = background;
        this.cancellation = cancellation;
    }

    @Override
    public byte[] read(Duration timeout) throws IOException {
        if (eventSoFar.isEmpty()) {
            if (status() == 200) {
                background.hold();
            }
            state.reach(Moment.Point.EVENT, cancellation);
        }
        byte[] chunk = provider.read(timeout);
        String event = eventSoFar + new String(chunk, ISO_8859_1);
        eventSoFar = event.endsWith("\n\n") || event.endsWith("\n\r\n") ? "" : event;
        return chunk;
    }

    @Override
    public int status() {
        return provider.status();
    }

    @Override
    public Map<String, String> headers() {
        return provider.headers();
    }

    @Override
    public void close() {
        provider.close();
    }
}
