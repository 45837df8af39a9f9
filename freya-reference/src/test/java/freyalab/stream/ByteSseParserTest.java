package freyalab.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the contract of the sse-parser lab leaves out: the real limit, and the writer's side. */
class ByteSseParserTest {
    private final List<SseEvent> events = new ArrayList<>();
    private final SseParser parser = new ByteSseParser(SseParser.MAX_EVENT_BYTES);

    @Test
    void anEventOfExactlyTheLimitPassesAndOneByteMoreIsRefused() {
        byte[] line = ("data:" + "x".repeat(SseParser.MAX_EVENT_BYTES - 5)).getBytes(UTF_8);
        feedInSmallChunks(line);
        parser.feed("\n\n".getBytes(UTF_8), events::add);
        assertThat(events.get(0).data().length()).isEqualTo(SseParser.MAX_EVENT_BYTES - 5);

        feedInSmallChunks(line);
        assertThatThrownBy(() -> parser.feed(new byte[] {'x'}, events::add))
                .isInstanceOf(EventTooLargeException.class)
                .hasMessageContaining("16777216 bytes");
    }

    @Test
    void commentsDoNotCountTowardsAnEvent() {
        new ByteSseParser(20).feed((": ping\n".repeat(100) + "data: a\n\n").getBytes(UTF_8), events::add);
        assertThat(events).containsExactly(new SseEvent("a"));
    }

    @Test
    void aRetryTooLargeForANumberIsIgnored() {
        parser.feed(("retry: " + "9".repeat(30) + "\ndata: a\n\n").getBytes(UTF_8), events::add);
        assertThat(events).containsExactly(new SseEvent("a"));
    }

    @Test
    void whateverTheWriterSendsIsReadBack() throws IOException {
        var random = new Random(8);
        List<String> pieces = List.of("\n", " ", ":", "data: ", "我", "🙂", "\u2028", "\uFEFF", "\0");
        var wire = new ByteArrayOutputStream();
        var writer = new SseWriter(headers -> wire);
        var sent = new ArrayList<SseEvent>();
        for (int i = 0; i < 500; i++) {
            var data = new StringBuilder();
            random.ints(random.nextInt(6), 0, pieces.size()).forEach(piece -> data.append(pieces.get(piece)));
            sent.add(new SseEvent(data.toString()));
            writer.send(sent.get(i));
            writer.heartbeat();
        }
        feedInSmallChunks(wire.toByteArray());
        assertThat(events).isEqualTo(sent);
    }

    private void feedInSmallChunks(byte[] bytes) {
        for (int from = 0; from < bytes.length; from += 61) {
            parser.feed(Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + 61)), events::add);
        }
    }
}
