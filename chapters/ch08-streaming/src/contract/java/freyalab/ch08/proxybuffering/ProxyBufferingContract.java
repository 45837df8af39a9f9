package freyalab.ch08.proxybuffering;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch08.proxybuffering.Step.Heartbeat;
import freyalab.ch08.proxybuffering.Step.Send;
import freyalab.ch08.wire.Shown;
import freyalab.ch08.wire.SmallStack;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.stream.SseEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;

@Contract
record ProxyBufferingContract(Version<EventStream> streams, Random random) {
    @Rule(number = 1, id = "framing", says = "A parser reads back the events that were sent.")
    void framing() throws IOException {
        assertArrives(token(), new SseEvent("tool", " 我🙂: " + random.nextInt(100), "", null), token());
    }

    @Rule(number = 2, id = "flush-each", says = "Each event leaves the server when it is sent.")
    void flushEach() throws IOException {
        assertStreams("with no proxy", FakeConnection::eventsSoFar);
    }

    @Rule(number = 3, id = "through-nginx", says = "Each event passes a buffering nginx when it is sent.")
    void throughNginx() throws IOException {
        assertStreams(
                "behind nginx, which buffers unless a header tells it not to", FakeConnection::eventsSoFarThroughNginx);
    }

    @Rule(number = 4, id = "headers", says = "The response is declared a UTF-8 event stream, and no-cache.")
    void headers() throws IOException {
        var connection = new FakeConnection();
        streams.create(connection).send(token());
        String type = connection.header("Content-Type");
        List<String> parts = partsOf(type, ";");
        if (!parts.get(0).equals("text/event-stream") || !parts.contains("charset=utf-8")) {
            fail("Content-Type was %s, not \"text/event-stream; charset=utf-8\"", quote(type));
        }
        String caching = connection.header("Cache-Control");
        if (!partsOf(caching, ",").contains("no-cache")) {
            fail("Cache-Control was %s, without \"no-cache\"", quote(caching));
        }
    }

    @Rule(number = 5, id = "heartbeat", says = "A heartbeat sends bytes, but no event.")
    void heartbeat() throws IOException {
        var connection = new FakeConnection();
        EventStream stream = streams.create(connection);
        int before = connection.bytesSent();
        stream.heartbeat();
        assertThat(connection.bytesSent())
                .withFailMessage("after heartbeat(), no byte had left the server: a proxy would hang up")
                .isGreaterThan(before);
        SseEvent token = token();
        stream.send(token);
        assertThat(connection.eventsAtTheEnd())
                .withFailMessage("a heartbeat and %s arrived as %s", token, connection.eventsAtTheEnd())
                .containsExactly(token);
    }

    @Rule(number = 6, id = "line-breaks", says = "A line break in the data stays data, and arrives as LF.")
    void lineBreaks() throws IOException {
        for (String data : List.of("a\nb", "a\n", "\n", "a\rb", "a\r\nb", token().data() + "\n\ndata: forged")) {
            List<String> arrived = roundTrip(new SseEvent(data)).stream()
                    .map(event -> quote(event.data()))
                    .toList();
            assertThat(arrived)
                    .withFailMessage("the data %s arrived as %s", quote(data), arrived)
                    .containsExactly(quote(data.replaceAll("\r\n?", "\n")));
        }
    }

    @Rule(number = 7, id = "closed-connection", says = "When the reader has gone, the caller gets the IOException.")
    void closedConnection() throws IOException {
        for (boolean buffersWrites : List.of(false, true)) {
            assertPassesOn(buffersWrites, new Send(token()));
            assertPassesOn(buffersWrites, new Heartbeat());
        }
    }

    @Rule(number = 8, id = "any-events", says = "Any events and heartbeats, in any order, arrive as they are sent.")
    void anyEvents() {
        Property.forAll(random, 70, choices -> choices.list(1, 8, () -> Step.generate(choices)), this::assertEachStep);
        // Each of these is three chars long, so slices of 1,024 or 8,192 chars soon end inside an emoji or a CRLF.
        assertEachStep(List.of(new Send(new SseEvent("潮🙂".repeat(25_000)))));
        var manyLines = new Send(new SseEvent("a\r\n".repeat(9_000)));
        SmallStack.run("an event of 9,000 lines", () -> assertEachStep(List.of(manyLines)));
    }

    @Rule(
            number = 9,
            id = "resumable",
            says = "An event's id and retry arrive, and a line break in its id or type is refused.",
            stretch = true)
    void resumable() throws IOException {
        assertArrives(
                new SseEvent("text", "a", "e" + random.nextInt(100), Duration.ofMillis(random.nextInt(90_000))),
                new SseEvent(SseEvent.DEFAULT_TYPE, "b", " 潮:" + random.nextInt(100), Duration.ZERO));
        for (String forged : List.of("1\ndata: forged", "1\rdata: forged", "1\n")) {
            assertRefused(new SseEvent(forged, "a", "7", null));
            assertRefused(new SseEvent("text", "a", forged, null));
        }
    }

    private void assertPassesOn(boolean buffersWrites, Step step) throws IOException {
        var connection = new FakeConnection();
        EventStream stream = streams.create(connection);
        stream.send(token());
        connection.close(buffersWrites);
        Throwable thrown = catchThrowable(() -> step.takeOn(stream));
        assertThat(thrown)
                .withFailMessage(
                        "the reader had gone, so %s failed, and %s threw %s, not an IOException",
                        buffersWrites ? "only flush()" : "write() and flush()",
                        step,
                        Objects.toString(thrown, "nothing"))
                .isInstanceOf(IOException.class);
    }

    private void assertRefused(SseEvent event) throws IOException {
        var connection = new FakeConnection();
        EventStream stream = streams.create(connection);
        assertThat(catchThrowable(() -> stream.send(event)))
                .withFailMessage("%s was not refused with an IllegalArgumentException", Shown.event(event))
                .isInstanceOf(IllegalArgumentException.class);
        SseEvent next = token();
        stream.send(next);
        assertSame("after " + Shown.event(event) + " was refused", List.of(next), connection.eventsAtTheEnd());
    }

    private void assertEachStep(List<Step> steps) {
        try {
            var connection = new FakeConnection();
            EventStream stream = streams.create(connection);
            // A server has many streams open, and they must share nothing.
            EventStream another = streams.create(new FakeConnection());
            var due = new ArrayList<SseEvent>();
            for (int i = 0; i < steps.size(); i++) {
                int before = connection.bytesSent();
                steps.get(i).takeOn(another);
                steps.get(i).takeOn(stream);
                if (steps.get(i) instanceof Send send) {
                    due.add(send.asItArrives());
                }
                assertSame("after " + steps.subList(0, i + 1), due, connection.eventsSoFar());
                if (connection.bytesSent() == before) {
                    fail("%s: in the last call, no byte left the server", steps.subList(0, i + 1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void assertStreams(String route, Function<FakeConnection, List<SseEvent>> received) throws IOException {
        var connection = new FakeConnection();
        EventStream stream = streams.create(connection);
        for (int sent = 1; sent <= 5; sent++) {
            stream.send(token());
            int arrived = received.apply(connection).size();
            assertThat(arrived)
                    .withFailMessage("%s: %d event(s) had been sent, and the reader had %d", route, sent, arrived)
                    .isEqualTo(sent);
        }
    }

    private void assertArrives(SseEvent... events) throws IOException {
        assertSame("at the end", List.of(events), roundTrip(events));
    }

    private static void assertSame(String when, List<SseEvent> sent, List<SseEvent> arrived) {
        if (!arrived.equals(sent)) {
            String due = Shown.list(sent, ", ", Shown::event);
            String got = Shown.list(arrived, ", ", Shown::event);
            fail("%s: [%s] arrived as [%s]%s", when, due, got, Shown.difference(dataOf(sent), dataOf(arrived)));
        }
    }

    private static String dataOf(List<SseEvent> events) {
        return String.join("", events.stream().map(SseEvent::data).toList());
    }

    /** Case, spaces and quotation marks do not matter in these headers. */
    private static List<String> partsOf(String header, String separator) {
        return List.of(header.toLowerCase(Locale.ROOT).replaceAll("[\\s\"]", "").split(separator, -1));
    }

    private List<SseEvent> roundTrip(SseEvent... events) throws IOException {
        var connection = new FakeConnection();
        EventStream stream = streams.create(connection);
        for (SseEvent event : events) {
            stream.send(event);
        }
        return connection.eventsAtTheEnd();
    }

    private SseEvent token() {
        return new SseEvent("token " + random.nextInt(1_000));
    }
}
