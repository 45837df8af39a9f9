package freyalab.ch08.wire;

import freyalab.kit.contract.Choices;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Chunks of bytes, and how a caller hands them over.
 *
 * @param reusesArray whether it overwrites each chunk after the call, as a loop around {@code read} does
 * @param readers how many instances get each chunk in turn; state that they share makes them fail
 */
public record ByteStream(List<byte[]> chunks, boolean reusesArray, int readers) {
    public ByteStream(List<byte[]> chunks) {
        this(chunks, false, 1);
    }

    public static ByteStream generate(Choices choices, List<byte[]> chunks) {
        return new ByteStream(chunks, choices.oneIn(2), choices.oneIn(4) ? 2 : 1);
    }

    public void handOver(int chunk, Consumer<byte[]> reader) {
        byte[] copy = chunks.get(chunk).clone();
        reader.accept(copy);
        if (reusesArray) {
            Arrays.fill(copy, (byte) '?');
        }
    }

    /** What a failure message must say besides the chunks. */
    public String remarks() {
        return (reusesArray ? " (the caller fills each array with '?' after the call)" : "")
                + (readers > 1 ? " (two instances get each chunk in turn)" : "");
    }
}
