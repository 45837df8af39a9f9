package freyalab.ch08.utf8decoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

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
}
