package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.HashedMapping;
import freyalab.provider.JsonCursor;
import freyalab.provider.ModelCall;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyBuilder;
import freyalab.provider.StructuredErrorTriage;
import freyalab.provider.ToolCallAssembler;
import freyalab.provider.Transport;
import freyalab.provider.Vendor;
import freyalab.provider.VendorClient;
import freyalab.provider.anthropic.Anthropic;
import freyalab.provider.gemini.Gemini;
import freyalab.provider.openai.OpenAi;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import freyalab.support.Cancellation;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * Any bytes as the body of a reply. The result is the same for any cut, and with or without the short cut. It is a reply
 * that holds just what the listener received, in whole characters, or else a {@link ModelException} of one line.
 */
final class VendorReplies {
    private static final Clock FROZEN = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);

    private static final List<Vendor> VENDORS = List.of(new OpenAi(), new Gemini(), new Anthropic());

    private record Result(String shown, Reply reply, ErrorKind failure) {}

    private record Body(int status, Map<String, String> headers, Iterator<byte[]> chunks)
            implements Transport.Response {
        @Override
        public byte[] read(Duration timeout) {
            return chunks.hasNext() ? chunks.next() : new byte[0];
        }

        @Override
        public void close() {}
    }

    /** Keeps JSON away from {@code readUnparsed}, where the short cut is. */
    private record AlwaysParsing(Vendor vendor) implements Vendor {
        @Override
        public Protocol protocol() {
            return vendor.protocol();
        }

        @Override
        public URI uri(ModelCall call) {
            return vendor.uri(call);
        }

        @Override
        public Map<String, String> headers(String apiKey) {
            return vendor.headers(apiKey);
        }

        @Override
        public ObjectNode body(ModelCall call) {
            return vendor.body(call);
        }

        @Override
        public ChunkReader chunkReader(ReplyBuilder reply) {
            ChunkReader reader = vendor.chunkReader(reply);
            return new ChunkReader() {
                @Override
                public boolean readField(String name, JsonCursor json) {
                    return reader.readField(name, json);
                }

                @Override
                public void endChunk() {
                    reader.endChunk();
                }

                @Override
                public boolean readUnparsed(String data) {
                    return !data.startsWith("{") && reader.readUnparsed(data);
                }
            };
        }
    }

    private VendorReplies() {}

    static void check(Protocol protocol, byte[] body) {
        Result result = Cuts.sameForAny(body, chunks -> read(VENDORS, protocol, chunks));
        checkShortCut(protocol, body);
        assertThat(UTF_8.newEncoder().canEncode(result.shown()))
                .as("whole characters")
                .isTrue();
        if (result.reply() != null) {
            assertThat(result.reply().message().content()).isEqualTo(result.shown());
            assertThat(result.reply().message().toolCalls())
                    .extracting(ToolCall::id)
                    .doesNotContain("")
                    .doesNotHaveDuplicates();
        }
    }

    static void checkShortCut(Protocol protocol, byte[] body) {
        List<Vendor> parsing =
                List.of(new AlwaysParsing(new OpenAi()), new Gemini(), new AlwaysParsing(new Anthropic()));
        assertThat(read(VENDORS, protocol, List.of(body)))
                .as(() -> new String(body, UTF_8))
                .isEqualTo(read(parsing, protocol, List.of(body)));
    }

    private static Result read(List<Vendor> vendors, Protocol protocol, List<byte[]> chunks) {
        var response = new Body(200, Map.of("content-type", "text/event-stream"), chunks.iterator());
        var client = new VendorClient(
                vendors,
                (uri, headers, body, timeout, cancellation) -> response,
                () -> new ByteSseParser(SseParser.MAX_EVENT_BYTES),
                TagThoughtFilter::new,
                ToolCallAssembler::new,
                new HashedMapping(),
                new StructuredErrorTriage(FROZEN),
                FROZEN);
        var shown = new StringBuilder();
        try {
            Reply reply = client.stream(
                    model(protocol, Map.of()), Request.of(new UserMessage("hello")), shown::append, new Cancellation());
            return new Result(shown.toString(), reply, null);
        } catch (ModelException e) {
            assertThat(e.getMessage().lines()).hasSize(1);
            return new Result(shown.toString(), null, e.kind());
        }
    }

    static Model model(Protocol protocol, Map<String, Object> settings) {
        return new Model(new Endpoint("fuzz", protocol, "http://fuzz.invalid/v1", "", "no key"), "m", settings);
    }
}
