package freyalab.ch08.utf8decoder;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads the length of the last character from its first byte, and keeps that character back if it is unfinished. */
public final class CountingDecoder implements ChunkDecoder {
    private byte[] held = new byte[0];

    @Override
    public String decode(byte[] chunk) {
        byte[] bytes = Arrays.copyOf(held, held.length + chunk.length);
        System.arraycopy(chunk, 0, bytes, held.length, chunk.length);
        int complete = completeBytes(bytes);
        held = Arrays.copyOfRange(bytes, complete, bytes.length);
        return new String(bytes, 0, complete, StandardCharsets.UTF_8);
    }

    @Override
    public String finish() {
        return held.length == 0 ? "" : "\uFFFD";
    }

    private static int completeBytes(byte[] bytes) {
        for (int start = bytes.length - 1; start >= Math.max(0, bytes.length - 3); start--) {
            // A first byte starts with as many one bits as its character has bytes. The other bytes start with one.
            int ones = Integer.numberOfLeadingZeros(~bytes[start] << 24);
            if (ones != 1) {
                return start + ones > bytes.length ? start : bytes.length;
            }
        }
        return bytes.length;
    }
}
