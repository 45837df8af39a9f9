package freyalab.kit.recording;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;

/** {@code OutputStream} is a class, and a proxy needs an interface. This leads its calls through one. */
final class RecordedOutput extends OutputStream {
    public interface Methods {
        void write(byte[] bytes) throws IOException;

        void flush() throws IOException;

        void close() throws IOException;
    }

    final Methods methods;

    RecordedOutput(Methods methods) {
        this.methods = methods;
    }

    static Methods methodsOf(OutputStream stream) {
        return new Methods() {
            @Override
            public void write(byte[] bytes) throws IOException {
                stream.write(bytes);
            }

            @Override
            public void flush() throws IOException {
                stream.flush();
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }

    @Override
    public void write(int oneByte) throws IOException {
        methods.write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        methods.write(Arrays.copyOfRange(bytes, offset, offset + length));
    }

    @Override
    public void flush() throws IOException {
        methods.flush();
    }

    @Override
    public void close() throws IOException {
        methods.close();
    }
}
