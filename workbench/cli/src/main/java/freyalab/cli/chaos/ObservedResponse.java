package freyalab.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries a provider's events, which it reads one at a time, and adds the state's {@link SubStep.NetworkFault}. */
final class ObservedResponse implements Transport.Response {
    private static final int TINY_CHUNK = 5;
    private static final Pattern TAG = Pattern.compile("(?<=\"content\":\")(</?th)((?:ought|ink)>)(?=\".*\n\n)");

    private final Transport.Response provider;
    private final StepState state;
    private final BackgroundExecutor background;
    private final Cancellation cancellation;
    private final int chunkBytes;
    private ByteBuffer waiting = ByteBuffer.allocate(0);

    ObservedResponse(
            Transport.Response provider, StepState state, BackgroundExecutor background, Cancellation cancellation) {
        this.provider = provider;
        this.state = state;
        this.background = background;
        this.cancellation = cancellation;
        this.chunkBytes = state.has(SubStep.NetworkFault.TINY_CHUNKS) ? TINY_CHUNK : Integer.MAX_VALUE;
    }

    @Override
    public byte[] read(Duration timeout) throws IOException {
        if (!waiting.hasRemaining()) {
            if (status() == 200) {
                background.hold();
            }
            state.reach(Moment.Point.EVENT, cancellation);
            waiting = ByteBuffer.wrap(withNoise(provider.read(timeout)));
        }
        byte[] chunk = new byte[Math.min(chunkBytes, waiting.remaining())];
        waiting.get(chunk);
        return chunk;
    }

    private byte[] withNoise(byte[] bytes) {
        String event = new String(bytes, UTF_8);
        if (!event.endsWith("\n\n")) {
            return bytes; // An error's body, an event that was cut, or the end.
        }
        Matcher tag = TAG.matcher(event);
        if (state.has(SubStep.NetworkFault.SPLIT_TAGS) && tag.find()) {
            event = tag.replaceFirst("$1") + tag.replaceFirst("$2");
        }
        if (state.has(SubStep.NetworkFault.CRLF_AND_PINGS)) {
            event = (": ping\n\n" + event).replace("\n", "\r\n");
        }
        return event.getBytes(UTF_8);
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
