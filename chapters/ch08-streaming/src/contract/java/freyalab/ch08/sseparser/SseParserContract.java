package freyalab.ch08.sseparser;

import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.kit.text.Text;
import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

@Contract
record SseParserContract(Version<SseParser> parsers, Random random) {
    private static final int LIMIT = 1_000;

    @Rule(number = 1, id = "one-event", says = "An event in a chunk of its own is delivered at once.")
    void oneEvent() {
        var event = new SseEvent("{\"token\":" + random.nextInt(1_000) + "}");
        assertGives(List.of(("data: " + event.data() + "\n\n").getBytes(UTF_8)), List.of(event));
    }

    @Rule(number = 2, id = "glued-and-halved", says = "The events are the same wherever the bytes are cut.")
    void gluedAndHalved() {
        assertEveryCut("data: a\n\ndata: b\n\n", data("a"), data("b"));
        String word = word();
        assertEveryCut("data: " + word + "\n\ndata: [DONE]\n\ndata: unfini", data(word), data("[DONE]"));
    }

    @Rule(number = 3, id = "split-character", says = "A character survives a cut between its bytes.")
    void splitCharacter() {
        assertEveryCut("data: 我\n\n", data("我"));
        String text = "é🙂" + word();
        assertEveryCut("data: " + text + "\n\n", data(text));
    }

    @Rule(number = 4, id = "fields", says = "Fields split at the first colon, data lines join, and comments vanish.")
    void fields() {
        String word = word();
        assertEveryCut("data:a\n\n", data("a"));
        assertEveryCut("data:  a: b \n\n", data(" a: b "));
        assertEveryCut("data: a\ndata: " + word + "\n\n", data("a\n" + word));
        assertEveryCut("data\n\ndata:\ndata:\n\n", data(""), data("\n"));
        assertEveryCut(": ping\n\ndata: a\n: ping\ndatabase: b\n\n\n", data("a"));
        assertEveryCut("event: " + word + "\ndata: a\n\ndata: b\n\n", new SseEvent(word, "a", "", null), data("b"));
        assertEveryCut("event: lost\n\ndata: a\n\ndata: unfinished\n", data("a"));
    }

    @Rule(number = 5, id = "line-endings", says = "CR, LF and CRLF each end one line, and nothing else does.")
    void lineEndings() {
        for (String end : List.of("\r\n", "\r")) {
            assertEveryCut("data: a" + end + "data: b" + end + end, data("a\nb"));
        }
        String word = word();
        assertEveryCut("data: a\r\n\ndata: " + word + "\n\r", data("a"), data(word));
        assertEveryCut("data: a\fb\u000Bc\n\n", data("a\fb\u000Bc"));
        assertGives(List.of("data: a\u2028b\u0085c\n\n".getBytes(UTF_8)), List.of(data("a\u2028b\u0085c")));
    }

    @Rule(
            number = 6,
            id = "size-limit",
            says = "An event over the limit is refused before it ends; small ones never are.")
    void sizeLimit() {
        assertRefused("a line", "data: " + "x".repeat(2 * LIMIT));
        assertRefused("an event of short lines", "data: xxxxxxxxxx\n".repeat(LIMIT / 5));
        byte[] manySmall =
                ("data: " + "x".repeat(LIMIT / 2) + "\n\n").repeat(10).getBytes(UTF_8);
        try {
            assertThat(parse(List.of(manySmall)).size())
                    .as("events delivered out of 10 in one chunk")
                    .isEqualTo(10);
        } catch (EventTooLargeException e) {
            fail("ten events of %d bytes in one chunk were refused, though the limit is %d", LIMIT / 2, LIMIT);
        }
    }

    @Rule(number = 7, id = "id-and-retry", says = "A valid id or retry lasts until the next one.", stretch = true)
    void idAndRetry() {
        String id = word();
        var wait = Duration.ofMillis(1 + random.nextInt(9_000));
        assertEveryCut("id: " + id + "\ndata: a\n\ndata: b\n\n", withId("a", id), withId("b", id));
        assertEveryCut("id: 1\n\nid: 2\0\ndata: a\n\nid\ndata: b\n\n", withId("a", "1"), data("b"));
        assertEveryCut(
                "retry: " + wait.toMillis() + "\n\nretry: 5s\nretry: -1\nretry:\ndata: a\n\n",
                new SseEvent(SseEvent.DEFAULT_TYPE, "a", "", wait));
    }

    @Rule(number = 8, id = "byte-order-mark", says = "One byte order mark at the start is dropped.", stretch = true)
    void byteOrderMark() {
        assertEveryCut("\uFEFFdata: a\n\n", data("a"));
        assertEveryCut("\uFEFFdata: \uFEFFa\n\n\uFEFFdata: b\n\n", data("\uFEFFa"));
    }

    private void assertRefused(String what, String stream) {
        byte[] bytes = stream.getBytes(UTF_8);
        boolean refused = false;
        try {
            parse(Chunks.of(bytes, Chunks.every(50 + random.nextInt(50), bytes.length)));
        } catch (EventTooLargeException expected) {
            refused = true;
        }
        assertThat(refused)
                .withFailMessage(
                        "%s that had reached %d bytes in small chunks was not refused, though the limit is %d",
                        what, bytes.length, LIMIT)
                .isTrue();
    }

    private void assertEveryCut(String stream, SseEvent... events) {
        byte[] bytes = stream.getBytes(UTF_8);
        List<SseEvent> expected = List.of(events);
        Smallest.failingCuts(
                        bytes.length,
                        random,
                        cuts -> !parse(Chunks.of(bytes, cuts)).equals(expected))
                .ifPresent(cuts -> fail(describe(Chunks.of(bytes, cuts), expected)));
    }

    private void assertGives(List<byte[]> chunks, List<SseEvent> expected) {
        if (!parse(chunks).equals(expected)) {
            fail(describe(chunks, expected));
        }
    }

    private List<SseEvent> parse(List<byte[]> chunks) {
        SseParser parser = parsers.create(LIMIT);
        var events = new ArrayList<SseEvent>();
        for (byte[] chunk : chunks) {
            // A real reader fills the same array again.
            byte[] reused = chunk.clone();
            parser.feed(reused, events::add);
            Arrays.fill(reused, (byte) '?');
        }
        return events;
    }

    private String describe(List<byte[]> chunks, List<SseEvent> expected) {
        return "chunks " + chunks.stream().map(SseParserContract::show).collect(joining(" + ")) + ": got "
                + show(parse(chunks)) + ", not " + show(expected);
    }

    /** As text, unless the chunk holds part of a character. */
    private static String show(byte[] chunk) {
        String text = new String(chunk, UTF_8);
        return text.contains("\uFFFD") ? "<" + Text.hex(chunk) + ">" : quote(text);
    }

    private static String show(List<SseEvent> events) {
        return events.stream()
                .map(event -> quote(event.data())
                        + (event.type().equals(SseEvent.DEFAULT_TYPE) ? "" : " type=" + quote(event.type()))
                        + (event.id().isEmpty() ? "" : " id=" + quote(event.id()))
                        + (event.retry() == null
                                ? ""
                                : " retry=" + event.retry().toMillis()))
                .collect(joining(", ", "[", "]"));
    }

    private static SseEvent data(String data) {
        return new SseEvent(data);
    }

    private static SseEvent withId(String data, String id) {
        return new SseEvent(SseEvent.DEFAULT_TYPE, data, id, null);
    }

    private String word() {
        return "tide" + random.nextInt(1_000);
    }
}
