package freyalab.ch08.sseparser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.ch08.utf8decoder.Utf8Decoder;
import freyalab.stream.ByteSseParser;
import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    /** Behaves like the fix in version 0.4.1 of the tutorial: every whole line that starts "data: " is an event. */
    public static final class DataLines implements SseParser {
        private final Utf8Decoder decoder = new Utf8Decoder();
        private String unfinished = "";

        public DataLines(int maxEventBytes) {}

        @Override
        public void feed(byte[] chunk, Consumer<SseEvent> sink) {
            String[] lines = (unfinished + decoder.decode(chunk)).split("\n", -1);
            unfinished = lines[lines.length - 1];
            for (int i = 0; i < lines.length - 1; i++) {
                if (lines[i].startsWith("data: ")) {
                    sink.accept(
                            new SseEvent(lines[i].substring("data: ".length()).strip()));
                }
            }
        }
    }

    /** A correct parser behind a step that looks at one chunk at a time. */
    private abstract static class TidiesEachChunk implements SseParser {
        private final SseParser parser;

        TidiesEachChunk(int maxEventBytes) {
            parser = new ByteSseParser(maxEventBytes);
        }

        abstract byte[] tidy(byte[] chunk);

        @Override
        public void feed(byte[] chunk, Consumer<SseEvent> sink) {
            parser.feed(tidy(chunk), sink);
        }
    }

    public static final class CountsCrLfTwice extends TidiesEachChunk {
        public CountsCrLfTwice(int maxEventBytes) {
            super(maxEventBytes);
        }

        @Override
        byte[] tidy(byte[] chunk) {
            return new String(chunk, ISO_8859_1).replaceAll("\r\n?", "\n").getBytes(ISO_8859_1);
        }
    }

    public static final class DecodesEachChunk extends TidiesEachChunk {
        public DecodesEachChunk(int maxEventBytes) {
            super(maxEventBytes);
        }

        @Override
        byte[] tidy(byte[] chunk) {
            return new String(chunk, UTF_8).getBytes(UTF_8);
        }
    }

    /** Checks the size of each chunk too, although one chunk can hold many small events. */
    public static final class LimitsTheChunk implements SseParser {
        private final SseParser parser;
        private final int maxEventBytes;

        public LimitsTheChunk(int maxEventBytes) {
            this.parser = new ByteSseParser(maxEventBytes);
            this.maxEventBytes = maxEventBytes;
        }

        @Override
        public void feed(byte[] chunk, Consumer<SseEvent> sink) {
            if (chunk.length > maxEventBytes) {
                throw new EventTooLargeException(maxEventBytes);
            }
            parser.feed(chunk, sink);
        }
    }

    /** Delivers an event only when the next one is complete. */
    public static final class OneEventLate implements SseParser {
        private final SseParser parser;
        private final Queue<SseEvent> waiting = new ArrayDeque<>();

        public OneEventLate(int maxEventBytes) {
            parser = new ByteSseParser(maxEventBytes);
        }

        @Override
        public void feed(byte[] chunk, Consumer<SseEvent> sink) {
            parser.feed(chunk, waiting::add);
            while (waiting.size() > 1) {
                sink.accept(waiting.remove());
            }
        }
    }
}
