package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint.Protocol;
import freyalab.provider.openai.OpenAi;
import freyalab.support.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class VendorTest {
    private static final Protocol TIDE = new Protocol("tide", "http://tide.test");

    /** Has named events, a header that needs no key, and its own end marker. */
    private record Tide(Protocol protocol) implements Vendor {
        @Override
        public URI uri(ModelCall call) {
            return call.baseUri().resolve("/talk");
        }

        @Override
        public Map<String, String> headers(String apiKey) {
            return Map.of("tide-version", "2");
        }

        @Override
        public ObjectNode body(ModelCall call) {
            return Json.MAPPER.createObjectNode().put("model", call.model().id());
        }

        @Override
        public ChunkReader chunkReader(ReplyBuilder reply) {
            return new ChunkReader() {
                @Override
                public boolean readField(String name, JsonCursor json) {
                    switch (name) {
                        case "say" -> reply.addText(json.text());
                        case "end" -> {
                            json.skip();
                            reply.close();
                        }
                        default -> {
                            return false;
                        }
                    }
                    return true;
                }

                @Override
                public boolean readUnparsed(String data) {
                    if (data.equals("REFUSED")) {
                        reply.block("refusal");
                        return true;
                    }
                    return false;
                }
            };
        }
    }

    private static FakeServer tide(String body) {
        var server = new FakeServer(FakeServer.quotes(body));
        server.protocol = TIDE;
        server.vendors = List.of(new Tide(TIDE));
        return server;
    }

    @Test
    void aVendorChoosesItsUrlHeadersEventsAndEnd() {
        var server =
                tide("event: piece\ndata: {'say':'high'}\n\nevent: ping\ndata: {}\n\nevent: stop\ndata: {'end':1}\n\n");
        assertThat(server.then(FakeServer.Then.STALL).answer()).isEqualTo("high");
        assertThat(server.uri).hasToString("http://models.test/talk");
        assertThat(server.sentHeaders).containsEntry("tide-version", "2");
        assertThat(server.sent).isEqualTo(FakeServer.json("{'model':'m'}"));
    }

    @Test
    void aRefusalInDataThatIsNotJsonFailsTheCallAtOnce() {
        assertThat(tide("data: {'say':'high'}\n\ndata: REFUSED\n\n").failure().kind())
                .isEqualTo(ErrorKind.BLOCKED);
    }

    @Test
    void aLaterVendorReplacesAnEarlierOneOfTheSameProtocolId() {
        var server = tide("data: {'say':'high','end':1}\n\n");
        server.protocol = Protocol.OPENAI;
        server.vendors = List.of(new OpenAi(), new Tide(new Protocol("openai", "http://other.test")));
        assertThat(server.answer()).isEqualTo("high");
    }

    @Test
    void theEndMarkerOfOpenAiDoesNotFinishAnotherVendorsReply() {
        assertThat(tide("data: {'say':'high'}\n\ndata: [DONE]\n\n").failure().kind())
                .isEqualTo(ErrorKind.PROTOCOL);
    }

    @Test
    void aProtocolThatNoVendorSpeaksIsRefusedBeforeAnythingIsSent() {
        var server = tide("");
        server.protocol = Protocol.GEMINI;
        assertThat(server.failure())
                .hasMessageContainingAll("provider test", "type gemini", "no vendor")
                .returns(ErrorKind.PROTOCOL, ModelException::kind);
        assertThat(server.sent).isNull();
    }
}
