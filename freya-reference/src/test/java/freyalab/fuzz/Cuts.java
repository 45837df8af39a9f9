package freyalab.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** The oracle that the streaming targets share: where the input was cut must make no difference. */
final class Cuts {
    private Cuts() {}

    static <R> R sameForAny(byte[] input, Function<List<byte[]>, R> read) {
        return sameForAny(
                input.length, Arrays.hashCode(input), (from, to) -> Arrays.copyOfRange(input, from, to), read);
    }

    /** Cuts between code points, since a client passes on only whole characters. */
    static <R> R sameForAny(String input, Function<List<String>, R> read) {
        int[] points = input.codePoints().toArray();
        return sameForAny(points.length, input.hashCode(), (from, to) -> new String(points, from, to - from), read);
    }

    /** Reads the input whole, one unit at a time, and in pieces that the input itself decides. */
    private static <T, R> R sameForAny(
            int length, int seed, BiFunction<Integer, Integer, T> slice, Function<List<T>, R> read) {
        var random = new Random(seed);
        R whole = read.apply(pieces(length, () -> length, slice));
        assertThat(read.apply(pieces(length, () -> 1, slice)))
                .as("cut everywhere")
                .isEqualTo(whole);
        assertThat(read.apply(pieces(length, () -> 1 + random.nextInt(24), slice)))
                .as("cut at random")
                .isEqualTo(whole);
        return whole;
    }

    private static <T> List<T> pieces(int length, IntSupplier size, BiFunction<Integer, Integer, T> slice) {
        var pieces = new ArrayList<T>();
        for (int from = 0, to; from < length; from = to) {
            to = Math.min(length, from + size.getAsInt());
            pieces.add(slice.apply(from, to));
        }
        return pieces;
    }
}
