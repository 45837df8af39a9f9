package freyalab.ch08.proxybuffering;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.stream.SseEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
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
        assertStreams("behind nginx, which fills 4 KB first", FakeConnection::eventsSoFarThroughNginx);
    }

    @Rule(number = 4, id = "headers", says = "The response is declared a UTF-8 event stream, and no-cache.")
    void headers() throws IOException {
        var connection = new FakeConnection();
        streams.create(connection).send(token());
        String type = connection.header("Content-Type");
        assertThat(type)
                .withFailMessage("Content-Type was %s, not \"text/event-stream; charset=utf-8\"", quote(type))
                .matches("(?i)text/event-stream; ?charset=utf-8");
        String caching = connection.header("Cache-Control");
        assertThat(caching)
                .withFailMessage("Cache-Control was %s, without \"no-cache\"", quote(caching))
                .containsIgnoringCase("no-cache");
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

    @Rule(
            number = 7,
            id = "resumable",
            says = "An event's id and retry arrive, and a line break in its id or type is refused.",
            stretch = true)
    void resumable() throws IOException {
        assertArrives(new SseEvent("text", "a", "e" + random.nextInt(100), Duration.ofMillis(random.nextInt(9_000))));
        for (String forged : List.of("1\ndata: forged", "1\rdata: forged")) {
            assertRefused(new SseEvent(forged, "a", "", null), "the type " + quote(forged));
            assertRefused(new SseEvent("text", "a", forged, null), "the id " + quote(forged));
        }
    }

    private void assertRefused(SseEvent event, String what) throws IOException {
        try {
            roundTrip(event);
        } catch (IllegalArgumentException expected) {
            return;
        }
        fail("%s was sent, and not refused with an IllegalArgumentException", what);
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
        List<SseEvent> arrived = roundTrip(events);
        assertThat(arrived)
                .withFailMessage("%s arrived as %s", List.of(events), arrived)
                .containsExactly(events);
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
