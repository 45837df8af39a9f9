package freyalab.ch08.sseparser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch08.sseparser.SizeCases.Case;
import freyalab.ch08.sseparser.SseModel.Due;
import freyalab.ch08.wire.ByteStream;
import freyalab.ch08.wire.Shown;
import freyalab.ch08.wire.SmallStack;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.kit.text.Text;
import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

@Contract
record SseParserContract(Version<SseParser> parsers, Random random) {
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
        assertEveryCut("event: a\nevent:\nData: b\n data: c\n \ndata:\td\n\n", data("\td"));
        assertEveryCut("event: lost\n\ndata: a\n\ndata: unfinished\n", data("a"));
    }

    @Rule(number = 5, id = "line-endings", says = "CR, LF and CRLF each end one line, and nothing else does.")
    void lineEndings() {
        for (String end : List.of("\r\n", "\r")) {
            assertEveryCut("data: a" + end + "data: b" + end + end, data("a\nb"));
        }
        String word = word();
        assertEveryCut("data: a\r\n\ndata: " + word + "\n\r", data("a"), data(word));
        byte[] emptyChunkInCrLf = "data: a\r\ndata: b\n\n".getBytes(UTF_8);
        assertGives(Chunks.of(emptyChunkInCrLf, List.of(8, 8)), List.of(data("a\nb")));
        assertEveryCut("data: a\fb\u000Bc\n\n", data("a\fb\u000Bc"));
        assertGives(List.of("data: a\u2028b\u0085c\n\n".getBytes(UTF_8)), List.of(data("a\u2028b\u0085c")));
    }

    @Rule(
            number = 6,
            id = "size-limit",
            says = "An event over the limit is refused before it ends; small ones never are.")
    void sizeLimit() {
        int limit = 200 + random.nextInt(400);
        for (int chunkSize : List.of(20 + random.nextInt(50), 1_000_000, 1)) {
            SizeCases.tooLarge(limit).forEach(large -> assertSize(large, limit, chunkSize, true));
            SizeCases.smallEnough(limit).forEach(small -> assertSize(small, limit, chunkSize, false));
        }
        String word = word();
        var afterAnother =
                new Case("a small event, then a large one", "data: " + word + "\n\n" + "x".repeat(2 * limit));
        assertSize(afterAnother, limit, 1_000_000, true);
    }

    @Rule(number = 7, id = "any-stream", says = "In any stream, each event is delivered as soon as it is complete.")
    void anyStream() {
        // An id and a retry are left out, because they belong to a stretch rule.
        UnaryOperator<SseEvent> core = event -> new SseEvent(event.type(), event.data(), "", null);
        Property.forAll(
                random, 150, c -> CutStream.generate(c, CutStream::anyLine), stream -> assertEachChunk(stream, core));
        String large = "data: " + "x".repeat(70_000) + "\n\n" + "data: a\n\n".repeat(3_000);
        var chunks = Chunks.of(large.getBytes(UTF_8), List.of(1 + random.nextInt(20_000)));
        var many = new CutStream(large, new ByteStream(chunks), 71_000);
        SmallStack.run("one chunk with 3,000 events", () -> assertEachChunk(many, core));
    }

    @Rule(number = 8, id = "id-and-retry", says = "A valid id or retry lasts until the next one.", stretch = true)
    void idAndRetry() {
        String id = word();
        assertEveryCut("id: " + id + "\ndata: a\n\ndata: b\n\n", withId("a", id), withId("b", id));
        assertEveryCut("data: a\r\nid: 我\r\n\r\n", withId("a", "我"));
        Property.forAll(
                random,
                80,
                choices -> CutStream.generate(choices, CutStream::lineWithIdOrRetry),
                stream -> assertEachChunk(stream, event -> event));
    }

    @Rule(number = 9, id = "byte-order-mark", says = "One byte order mark at the start is dropped.", stretch = true)
    void byteOrderMark() {
        assertEveryCut("\uFEFFdata: a\n\n", data("a"));
        assertEveryCut("\uFEFFdata: \uFEFFa\n\n\uFEFFdata: b\n\n", data("\uFEFFa"));
        assertEveryCut("\n\uFEFFdata: a\n\ndata: b\n\n", data("b"));
    }

    private void assertSize(Case sized, int limit, int chunkSize, boolean tooLarge) {
        byte[] bytes = sized.stream().getBytes(UTF_8);
        List<byte[]> chunks = Chunks.of(bytes, Chunks.every(chunkSize, bytes.length));
        SseParser parser = parsers.create(limit);
        var events = new ArrayList<SseEvent>();
        boolean refused = false;
        try {
            chunks.forEach(chunk -> parser.feed(chunk, events::add));
        } catch (EventTooLargeException e) {
            refused = true;
        }
        String input = Text.format(
                "with a limit of %d bytes, %s (%,d bytes in %d chunk(s))",
                limit, sized.what(), bytes.length, chunks.size());
        if (refused != tooLarge) {
            fail("%s was %s", input, refused ? "refused" : "not refused");
        }
        List<SseEvent> expected = SseModel.eventsIn(sized.stream()).stream()
                .map(Due::event)
                .filter(event -> event.data().length() <= limit)
                .toList();
        if (!events.equals(expected)) {
            fail("%s: got %s, not %s", input, show(events), show(expected));
        }
    }

    private void assertEachChunk(CutStream input, UnaryOperator<SseEvent> compared) {
        ByteStream bytes = input.bytes();
        List<SseParser> readers = Stream.generate(() -> parsers.create(input.limit()))
                .limit(bytes.readers())
                .toList();
        var due = new ArrayDeque<>(SseModel.eventsIn(input.text()));
        int received = 0;
        for (int i = 0; i < bytes.chunks().size(); i++) {
            received += bytes.chunks().get(i).length;
            var expected = new ArrayList<SseEvent>();
            while (!due.isEmpty() && due.getFirst().afterBytes() <= received) {
                expected.add(compared.apply(due.removeFirst().event()));
            }
            for (SseParser parser : readers) {
                var got = new ArrayList<SseEvent>();
                try {
                    bytes.handOver(i, chunk -> parser.feed(chunk, event -> got.add(compared.apply(event))));
                } catch (EventTooLargeException e) {
                    fail("%s: chunk %d was refused, but no event is over %d bytes", input, i + 1, input.limit());
                }
                if (!got.equals(expected)) {
                    fail("%s: chunk %d gave %s, not %s", input, i + 1, show(got), show(expected));
                }
            }
        }
    }

    private void assertEveryCut(String stream, SseEvent... events) {
        byte[] bytes = stream.getBytes(UTF_8);
        List<SseEvent> expected = List.of(events);
        Smallest.failingCuts(
                        bytes.length,
                        random,
                        cuts -> !parse(Chunks.of(bytes, cuts)).equals(expected))
                .ifPresent(cuts -> fail(describe(Chunks.of(bytes, cuts), parse(Chunks.of(bytes, cuts)), expected)));
    }

    private void assertGives(List<byte[]> chunks, List<SseEvent> expected) {
        List<SseEvent> got = parse(chunks);
        if (!got.equals(expected)) {
            fail(describe(chunks, got, expected));
        }
    }

    private List<SseEvent> parse(List<byte[]> chunks) {
        SseParser parser = parsers.create(500 + random.nextInt(500));
        var events = new ArrayList<SseEvent>();
        chunks.forEach(chunk -> parser.feed(chunk.clone(), events::add));
        return events;
    }

    private static String describe(List<byte[]> chunks, List<SseEvent> got, List<SseEvent> expected) {
        return CutStream.show(chunks) + ": got " + show(got) + ", not " + show(expected);
    }

    private static String show(List<SseEvent> events) {
        return "[" + Shown.list(events, ", ", Shown::event) + "]";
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
