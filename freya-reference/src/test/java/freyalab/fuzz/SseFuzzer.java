package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.stream.ByteSseParser;
import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import freyalab.stream.SseWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The same events for any cut, the limit met at the same event, and every event survives being written again. */
public final class SseFuzzer {
    private static final int SMALL_LIMIT = 200;

    private record Result(List<SseEvent> events, boolean tooLarge) {}

    private SseFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        for (SseEvent event :
                Cuts.sameForAny(input, chunks -> parse(chunks, SMALL_LIMIT)).events()) {
            var written = new ByteArrayOutputStream();
            new SseWriter(headers -> written).send(event);
            assertThat(parse(List.of(written.toByteArray()), SseParser.MAX_EVENT_BYTES)
                            .events())
                    .as("written as %s", written.toString(UTF_8))
                    .containsExactly(event);
        }
    }

    private static Result parse(List<byte[]> chunks, int limit) {
        var parser = new ByteSseParser(limit);
        var events = new ArrayList<SseEvent>();
        try {
            chunks.forEach(chunk -> parser.feed(chunk, events::add));
            return new Result(events, false);
        } catch (EventTooLargeException e) {
            return new Result(events, true);
        }
    }
}
