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

/** Carries a provider's events, which it reads one at a time, and adds the scene's {@link Twist.Noise}. */
final class NoisyLine implements Transport.Response {
    private static final int TINY_CHUNK = 5;
    private static final Pattern TAG = Pattern.compile("(?<=\"content\":\")(</?th)((?:ought|ink)>)(?=\".*\n\n)");

    private final Transport.Response provider;
    private final Scene scene;
    private final Background background;
    private final Cancellation cancellation;
    private final int chunkBytes;
    private ByteBuffer waiting = ByteBuffer.allocate(0);

    NoisyLine(Transport.Response provider, Scene scene, Background background, Cancellation cancellation) {
        this.provider = provider;
        this.scene = scene;
        this.background = background;
        this.cancellation = cancellation;
        this.chunkBytes = scene.has(Twist.Noise.TINY_CHUNKS) ? TINY_CHUNK : Integer.MAX_VALUE;
    }

    @Override
    public byte[] read(Duration timeout) throws IOException {
        if (!waiting.hasRemaining()) {
            if (status() == 200) {
                background.hold();
            }
            scene.reach(Moment.Point.EVENT, cancellation);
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
        if (scene.has(Twist.Noise.SPLIT_TAGS) && tag.find()) {
            event = tag.replaceFirst("$1") + tag.replaceFirst("$2");
        }
        if (scene.has(Twist.Noise.CRLF_AND_PINGS)) {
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
