package freyalab.kit.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Cuts input the way a network might. A cut is the offset at which a new chunk starts; cuts are in rising order. */
public final class Chunks {
    private Chunks() {}

    public static List<byte[]> of(byte[] bytes, List<Integer> cuts) {
        return slices(bytes.length, cuts, (from, to) -> Arrays.copyOfRange(bytes, from, to));
    }

    /** Offsets count code points, so no chunk holds half a character. */
    public static List<String> of(String text, List<Integer> cuts) {
        int[] points = text.codePoints().toArray();
        return slices(points.length, cuts, (from, to) -> new String(points, from, to - from));
    }

    /** The cuts that give chunks of one size. */
    public static List<Integer> every(int size, int length) {
        return IntStream.iterate(size, cut -> cut < length, cut -> cut + size)
                .boxed()
                .toList();
    }

    private static <T> List<T> slices(int length, List<Integer> cuts, BiFunction<Integer, Integer, T> slice) {
        var chunks = new ArrayList<T>();
        int from = 0;
        for (int cut : cuts) {
            chunks.add(slice.apply(from, cut));
            from = cut;
        }
        chunks.add(slice.apply(from, length));
        return chunks;
    }
}
