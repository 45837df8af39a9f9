package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.Sleeper;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;

/** A response on its way: the body's bytes, chunk by chunk, as the faults of the network let them through. */
final class Delivery implements Transport.Response {
    private final int status;
    private final Map<String, String> headers;
    private final Iterator<String> body;
    private final Sleeper sleeper;
    private final Cancellation cancellation;
    private final int chunkBytes;
    private final Duration gap;
    private final long cutAt;
    private final long stallAt;

    private byte[] part = {};
    private int position;
    private long sent;

    Delivery(Answer answer, Sleeper sleeper, Cancellation cancellation) {
        this.status = answer.status();
        this.headers = answer.headers();
        this.body = answer.body().iterator();
        this.sleeper = sleeper;
        this.cancellation = cancellation;
        Faults faults = answer.faults();
        chunkBytes =
                faults.find(Fault.TinyChunks.class).map(Fault.TinyChunks::bytes).orElse(Integer.MAX_VALUE);
        gap = faults.find(Fault.Drip.class).map(Fault.Drip::gap).orElse(Duration.ZERO);
        cutAt = faults.find(Fault.Cut.class).map(cut -> (long) cut.afterBytes()).orElse(Long.MAX_VALUE);
        stallAt = faults.find(Fault.Stall.class)
                .map(stall -> (long) stall.afterBytes())
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public int status() {
        return status;
    }

    @Override
    public Map<String, String> headers() {
        return headers;
    }

    @Override
    public byte[] read(Duration timeout) throws HttpTimeoutException {
        cancellation.throwIfCancelled();
        if (sent == stallAt || gap.compareTo(timeout) > 0) {
            sleeper.sleep(timeout, cancellation);
            throw new HttpTimeoutException("nothing arrived for " + timeout.toMillis() + " ms");
        }
        if (sent == cutAt || (position == part.length && !body.hasNext())) {
            return new byte[0];
        }
        if (position == part.length) {
            part = body.next().getBytes(UTF_8);
            position = 0;
        }
        if (!gap.isZero()) {
            sleeper.sleep(gap, cancellation);
        }
        int length = (int) Math.min(Math.min(chunkBytes, part.length - position), Math.min(cutAt, stallAt) - sent);
        position += length;
        sent += length;
        return Arrays.copyOfRange(part, position - length, position);
    }

    @Override
    public void close() {}
}
