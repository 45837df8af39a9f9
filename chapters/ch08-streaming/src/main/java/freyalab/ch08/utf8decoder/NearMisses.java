package freyalab.ch08.utf8decoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    /** Keeps every byte until the end. */
    public static class WaitsForTheEnd implements ChunkDecoder {
        final ByteArrayOutputStream held = new ByteArrayOutputStream();

        @Override
        public String decode(byte[] chunk) {
            held.writeBytes(chunk);
            return "";
        }

        @Override
        public String finish() {
            return held.toString(UTF_8);
        }
    }

    /** Was tested on Chinese, where every character that is not ASCII has three bytes. */
    public static final class AssumesThreeBytes extends WaitsForTheEnd {
        @Override
        public String decode(byte[] chunk) {
            var text = new StringBuilder();
            for (byte next : chunk) {
                held.write(next);
                if (next >= 0 || held.size() == 3) {
                    text.append(held.toString(UTF_8));
                    held.reset();
                }
            }
            return text.toString();
        }
    }

    public static final class DropsTheTail implements ChunkDecoder {
        private final Utf8Decoder decoder = new Utf8Decoder();

        @Override
        public String decode(byte[] chunk) {
            return decoder.decode(chunk);
        }

        @Override
        public String finish() {
            return "";
        }
    }

    /** Decodes all bytes so far again at each chunk. */
    public static final class RepeatsItself extends WaitsForTheEnd {
        @Override
        public String decode(byte[] chunk) {
            held.writeBytes(chunk);
            return held.toString(UTF_8);
        }
    }

    /** Has a fixed output buffer, which a large chunk overflows. */
    public static final class FixedBuffer implements ChunkDecoder {
        private static final int CAPACITY = 1_024;
        private final Utf8Decoder decoder = new Utf8Decoder();

        @Override
        public String decode(byte[] chunk) {
            String text = decoder.decode(chunk);
            return text.substring(0, Math.min(text.length(), CAPACITY));
        }

        @Override
        public String finish() {
            return decoder.finish();
        }
    }

    /** Model-written in a blind trial. Makes room for one char for each byte of the chunk. */
    public static final class OneCharPerByte implements ChunkDecoder {
        private ByteBuffer held = ByteBuffer.allocate(0);

        @Override
        public String decode(byte[] chunk) {
            held = ByteBuffer.allocate(held.remaining() + chunk.length)
                    .put(held)
                    .put(chunk)
                    .flip();
            CharBuffer text = CharBuffer.allocate(Math.max(64, chunk.length));
            UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(held, text, false);
            return text.flip().toString();
        }

        @Override
        public String finish() {
            return held.hasRemaining() ? "\uFFFD" : "";
        }
    }
}
