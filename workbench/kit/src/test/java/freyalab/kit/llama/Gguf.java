package freyalab.kit.llama;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a small file in llama.cpp's format, GGUF version 3: settings, then the tensors' shapes, then their numbers. */
final class Gguf {
    private static final int MAX_BYTES = 4 << 20;
    private static final int ALIGNMENT = 32;
    private static final int FLOAT_TENSOR = 0;

    /** The format tells counts from other whole numbers. */
    record Count(int value) {}

    private final ByteBuffer out = ByteBuffer.allocate(MAX_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    private Gguf() {}

    /** A tensor is its rows. One with a single row is a vector. */
    static void write(Path file, Map<String, Object> settings, Map<String, float[][]> tensors) throws IOException {
        Files.write(file, new Gguf().encode(settings, tensors));
    }

    private byte[] encode(Map<String, Object> settings, Map<String, float[][]> tensors) {
        out.put("GGUF".getBytes(UTF_8)).putInt(3).putLong(tensors.size()).putLong(settings.size());
        settings.forEach((name, value) -> {
            putValue(name);
            out.putInt(typeOf(value));
            putValue(value);
        });
        long offset = 0;
        for (var tensor : tensors.entrySet()) {
            float[][] rows = tensor.getValue();
            putValue(tensor.getKey());
            if (rows.length == 1) {
                out.putInt(1).putLong(rows[0].length);
            } else {
                out.putInt(2).putLong(rows[0].length).putLong(rows.length);
            }
            out.putInt(FLOAT_TENSOR).putLong(offset);
            offset += (long) rows.length * rows[0].length * Float.BYTES;
        }
        out.put(new byte[Math.floorMod(-out.position(), ALIGNMENT)]);
        tensors.values().stream().flatMap(Arrays::stream).forEach(this::putRow);
        return Arrays.copyOf(out.array(), out.position());
    }

    private void putRow(float[] row) {
        for (float number : row) {
            out.putFloat(number);
        }
    }

    private static int typeOf(Object value) {
        return value instanceof List
                ? 9
                : Map.of(Count.class, 4, Integer.class, 5, Float.class, 6, String.class, 8)
                        .get(value.getClass());
    }

    private void putValue(Object value) {
        if (value instanceof List<?> list) {
            out.putInt(typeOf(list.get(0))).putLong(list.size());
            list.forEach(this::putValue);
        } else if (value instanceof String text) {
            byte[] bytes = text.getBytes(UTF_8);
            out.putLong(bytes.length).put(bytes);
        } else if (value instanceof Float number) {
            out.putFloat(number);
        } else {
            out.putInt(value instanceof Count count ? count.value() : (Integer) value);
        }
    }
}
