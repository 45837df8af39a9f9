package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import freyalab.kit.scripted.Fault.Unfinished.Ending;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.Sleeper;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends a response's body chunk by chunk, and applies the network faults to it. */
final class FaultyResponse implements Transport.Response {
    private static final Pattern FIELD_NAME = Pattern.compile("^(\\w+): ", Pattern.MULTILINE | Pattern.UNIX_LINES);

    private final int status;
    private final Map<String, String> headers;
    private final Iterator<String> body;
    private final Sleeper sleeper;
    private final Cancellation cancellation;
    private final int chunkBytes;
    private final boolean splitsChunks;
    private final boolean splitsCharacters;
    private final Ending ending;
    private final Duration gap;
    private final long cutAt;
    private final long stallAt;

    private byte[] part = {};
    private int position;
    private long sent;

    FaultyResponse(PlannedResponse planned, Sleeper sleeper, Cancellation cancellation) {
        this.status = planned.status();
        this.headers = planned.headers();
        this.sleeper = sleeper;
        this.cancellation = cancellation;
        Faults faults = planned.faults();
        Stream<String> parts = planned.body().map(next -> next.endsWith("\n\n") ? restyled(next, faults) : next);
        body = (faults.has(Fault.OneChunk.class) ? Stream.of(parts.collect(joining())) : parts).iterator();
        chunkBytes =
                faults.find(Fault.TinyChunks.class).map(Fault.TinyChunks::bytes).orElse(Integer.MAX_VALUE);
        splitsChunks = faults.has(Fault.SplitChunks.class);
        splitsCharacters = faults.has(Fault.SplitCharacters.class);
        ending = faults.find(Fault.Unfinished.class)
                .map(Fault.Unfinished::ending)
                .orElse(Ending.CLOSED);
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
    public byte[] read(Duration timeout) throws IOException {
        cancellation.throwIfCancelled();
        boolean stalls = sent == stallAt || (ending == Ending.STALLED && isSent());
        if (stalls || gap.compareTo(timeout) > 0) {
            sleeper.sleep(timeout, cancellation);
            throw new HttpTimeoutException("nothing arrived for " + timeout.toMillis() + " ms");
        }
        if (ending == Ending.DROPPED && isSent()) {
            sleeper.sleep(gap, cancellation);
            throw new IOException("the connection was dropped");
        }
        if (sent == cutAt || isSent()) {
            return new byte[0];
        }
        if (position == part.length) {
            part = body.next().getBytes(UTF_8);
            position = 0;
        }
        if (!gap.isZero()) {
            sleeper.sleep(gap, cancellation);
        }
        int length = (int) Math.min(Math.min(chunkBytes, chunkEnd() - position), Math.min(cutAt, stallAt) - sent);
        position += length;
        sent += length;
        return Arrays.copyOfRange(part, position - length, position);
    }

    private boolean isSent() {
        return position == part.length && !body.hasNext();
    }

    private static String restyled(String event, Faults faults) {
        String lines = faults.has(Fault.NoSpaceAfterColon.class)
                ? FIELD_NAME.matcher(event).replaceAll("$1:")
                : event;
        return faults.has(Fault.CrlfAndComments.class) ? (": ping\n\n" + lines).replace("\n", "\r\n") : lines;
    }

    private int chunkEnd() {
        if (splitsCharacters) {
            return nextInsideCharacter().orElse(part.length);
        }
        return splitsChunks && position == 0 ? nextInsideCharacter().orElse((part.length + 1) / 2) : part.length;
    }

    /** In UTF-8, every byte of a character after its first has the form 10xxxxxx. */
    private OptionalInt nextInsideCharacter() {
        return IntStream.range(position + 1, part.length)
                .filter(i -> (part[i] & 0xC0) == 0x80)
                .findFirst();
    }

    @Override
    public void close() {}
}
