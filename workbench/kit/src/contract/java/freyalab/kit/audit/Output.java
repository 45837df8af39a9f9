package freyalab.kit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps what an agent prints, up to a limit. Safe for any thread. */
final class Output extends OutputStream {
    static final int MAX_MIB = 16;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        if (!isFull()) {
            bytes.write(data, offset, length);
        }
    }

    int size() {
        return bytes.size();
    }

    boolean isFull() {
        return size() >= MAX_MIB << 20;
    }

    String text() {
        return bytes.toString(UTF_8);
    }
}
