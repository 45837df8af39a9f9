package freyalab.cli.serve;

import freyalab.provider.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Cuts each chunk once, where it hurts most. Tiny chunks would do the same harm, but nobody could read them. */
final class CutResponse extends RelayedResponse {
    private byte[] rest = {};

    CutResponse(Transport.Response source) {
        super(source);
    }

    @Override
    public byte[] read(Duration timeout) throws IOException {
        if (rest.length > 0) {
            byte[] second = rest;
            rest = new byte[0];
            return second;
        }
        byte[] chunk = source.read(timeout);
        int cut = IntStream.range(1, chunk.length)
                .filter(i -> isContinuation(chunk[i]))
                .findFirst()
                .orElse((chunk.length + 1) / 2);
        rest = Arrays.copyOfRange(chunk, cut, chunk.length);
        return Arrays.copyOf(chunk, cut);
    }

    private static boolean isContinuation(byte b) {
        return (b & 0xC0) == 0x80;
    }
}
