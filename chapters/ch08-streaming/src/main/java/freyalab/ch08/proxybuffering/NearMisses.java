package freyalab.ch08.proxybuffering;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.SseEvent;
import freyalab.stream.SseResponse;
import freyalab.stream.SseWriter;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;

/** Tempting fixes: a correct writer, with one thing changed before it or after it. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements EventStream {
        private final SseWriter writer;

        Variation(SseResponse response) throws IOException {
            writer = new SseWriter(response);
        }

        @Override
        public void send(SseEvent event) throws IOException {
            writer.send(event);
        }

        @Override
        public void heartbeat() throws IOException {
            writer.heartbeat();
        }
    }

    public static final class NeverFlushes extends Variation {
        public NeverFlushes(SseResponse response) throws IOException {
            super(headers -> new FilterOutputStream(response.begin(headers)) {
                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    out.write(bytes, offset, length);
                }

                @Override
                public void flush() {}
            });
        }
    }

    public static final class OnlyCacheControl extends Variation {
        public OnlyCacheControl(SseResponse response) throws IOException {
            super(headers -> {
                var fewer = new HashMap<>(headers);
                fewer.remove("X-Accel-Buffering");
                return response.begin(fewer);
            });
        }
    }

    /** Behaves like a {@code PrintWriter}, which never throws. */
    public static final class HidesErrors extends Variation {
        public HidesErrors(SseResponse response) throws IOException {
            super(headers -> new PrintStream(response.begin(headers), false, UTF_8));
        }
    }

    public static final class StripsTheData extends Variation {
        public StripsTheData(SseResponse response) throws IOException {
            super(response);
        }

        @Override
        public void send(SseEvent event) throws IOException {
            super.send(new SseEvent(event.type(), event.data().strip(), event.id(), event.retry()));
        }
    }

    /** Model-written in a blind trial. Encodes a long text in slices, which can end inside a surrogate pair. */
    public static final class EncodesInSlices extends Variation {
        private static final int SLICE = 8_192;

        public EncodesInSlices(SseResponse response) throws IOException {
            super(response);
        }

        @Override
        public void send(SseEvent event) throws IOException {
            String data = event.data();
            var bytes = new ByteArrayOutputStream();
            for (int at = 0; at < data.length(); at += SLICE) {
                String slice = data.substring(at, Math.min(data.length(), at + SLICE));
                bytes.writeBytes(slice.getBytes(UTF_8));
            }
            super.send(new SseEvent(event.type(), bytes.toString(UTF_8), event.id(), event.retry()));
        }
    }
}
