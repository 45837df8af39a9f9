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
import java.util.stream.IntStream;

/** Sends a response's body chunk by chunk, and applies the network faults to it. */
final class FaultyResponse implements Transport.Response {
    private final int status;
    private final Map<String, String> headers;
    private final Iterator<String> body;
    private final Sleeper sleeper;
    private final Cancellation cancellation;
    private final int chunkBytes;
    private final boolean splitsChunks;
    private final boolean crlfAndComments;
    private final Duration gap;
    private final long cutAt;
    private final long stallAt;

    private byte[] part = {};
    private int position;
    private long sent;

    FaultyResponse(PlannedResponse planned, Sleeper sleeper, Cancellation cancellation) {
        this.status = planned.status();
        this.headers = planned.headers();
        this.body = planned.body().iterator();
        this.sleeper = sleeper;
        this.cancellation = cancellation;
        Faults faults = planned.faults();
        chunkBytes =
                faults.find(Fault.TinyChunks.class).map(Fault.TinyChunks::bytes).orElse(Integer.MAX_VALUE);
        splitsChunks = faults.find(Fault.SplitChunks.class).isPresent();
        crlfAndComments = faults.find(Fault.CrlfAndComments.class).isPresent();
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
            part = nextPart().getBytes(UTF_8);
            position = 0;
        }
        if (!gap.isZero()) {
            sleeper.sleep(gap, cancellation);
        }
        int end = splitsChunks && position == 0 ? splitPoint() : part.length;
        int length = (int) Math.min(Math.min(chunkBytes, end - position), Math.min(cutAt, stallAt) - sent);
        position += length;
        sent += length;
        return Arrays.copyOfRange(part, position - length, position);
    }

    private String nextPart() {
        String next = body.next();
        boolean isEvent = next.endsWith("\n\n");
        return crlfAndComments && isEvent ? (": ping\n\n" + next).replace("\n", "\r\n") : next;
    }

    /** In UTF-8, every byte of a character after its first has the form 10xxxxxx. */
    private int splitPoint() {
        return IntStream.range(1, part.length)
                .filter(i -> (part[i] & 0xC0) == 0x80)
                .findFirst()
                .orElse((part.length + 1) / 2);
    }

    @Override
    public void close() {}
}
