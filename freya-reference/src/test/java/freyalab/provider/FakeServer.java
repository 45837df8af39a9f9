package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.anthropic.Anthropic;
import freyalab.provider.gemini.Gemini;
import freyalab.provider.openai.OpenAi;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** One call to a server that lives in memory, on virtual time. In its JSON, ' stands for " and ` for \". */
final class FakeServer extends Clock implements Transport, Transport.Response, ReplyListener {
    static final String STOP = "{'choices':[{'delta':{},'finish_reason':'stop'}]}";
    private static final List<Vendor> BUILT_IN = List.of(new OpenAi(), new Gemini(), new Anthropic());
    static final Request HELLO = Request.of(new UserMessage("hello"));

    /** What the server does once the body is sent. */
    enum Then {
        CLOSE,
        STALL,
        PING,
        RESET
    }

    int status = 200;
    Map<String, String> headers = Map.of("content-type", "text/event-stream");
    Then then = Then.CLOSE;
    String ping = ": ping\n\n";
    IntSupplier cuts = () -> Integer.MAX_VALUE;
    Duration perRead = Duration.ZERO;
    List<Vendor> vendors = BUILT_IN;
    Protocol protocol = Protocol.OPENAI;
    String baseUrl = "http://models.test/v1";
    String key = "";
    String modelId = "m";
    Map<String, Object> settings = Map.of();
    final Cancellation cancellation = new Cancellation();

    final List<String> shown = new ArrayList<>();
    final List<String> thought = new ArrayList<>();
    URI uri;
    Map<String, String> sentHeaders;
    JsonNode sent;
    Duration elapsed = Duration.ZERO;
    int bytesRead;
    boolean closed;

    private final byte[] body;

    FakeServer(String body) {
        this.body = body.getBytes(UTF_8);
    }

    static String quotes(String text) {
        return text.replace('\'', '"').replace("`", "\\\"");
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(quotes(text));
    }

    static String sse(String... data) {
        return Arrays.stream(data).map(d -> "data: " + quotes(d) + "\n\n").collect(Collectors.joining());
    }

    static FakeServer events(String... data) {
        return new FakeServer(sse(data));
    }

    static String delta(String fields) {
        return "{'choices':[{'delta':{" + fields + "}}]}";
    }

    static String says(String text) {
        return delta("'content':'" + text + "'");
    }

    static VendorClient client(Transport transport, Clock clock) {
        return client(BUILT_IN, transport, clock);
    }

    private static VendorClient client(List<Vendor> vendors, Transport transport, Clock clock) {
        return new VendorClient(
                vendors,
                transport,
                () -> new ByteSseParser(SseParser.MAX_EVENT_BYTES),
                TagThoughtFilter::new,
                ToolCallAssembler::new,
                new HashedMapping(),
                new StructuredErrorTriage(clock),
                clock);
    }

    FakeServer then(Then next) {
        then = next;
        return this;
    }

    FakeServer with(String option, Object value) {
        settings = Map.of(option, value);
        return this;
    }

    Reply ask(Request request) {
        var model = new Model(new Endpoint("test", protocol, baseUrl, key, "TEST_KEY"), modelId, settings);
        return client(vendors, this, this).stream(model, request, this, cancellation);
    }

    Reply reply() {
        Reply reply = ask(HELLO);
        assertThat(String.join("", shown)).isEqualTo(reply.message().content());
        assertThat(String.join("", thought)).isEqualTo(reply.message().reasoning());
        assertThat(closed).as("the response was closed").isTrue();
        return reply;
    }

    String answer() {
        return reply().message().content();
    }

    ModelException failure() {
        ModelException failure = assertThrows(ModelException.class, () -> ask(HELLO));
        assertThat(failure.getMessage()).hasLineCount(1).hasSizeLessThan(600);
        assertThat(closed).as("the response was closed").isEqualTo(sent != null);
        return failure;
    }

    @Override
    public Response post(URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation cancel) {
        this.uri = uri;
        sentHeaders = headers;
        sent = Json.MAPPER.readTree(body);
        return this;
    }

    @Override
    public byte[] read(Duration timeout) throws IOException {
        if (bytesRead < body.length) {
            pass(perRead, timeout);
            int from = bytesRead;
            bytesRead += Math.min(cuts.getAsInt(), body.length - from);
            return Arrays.copyOfRange(body, from, bytesRead);
        }
        switch (then) {
            case CLOSE -> {}
            case STALL -> pass(Duration.ofDays(999), timeout);
            case PING -> pass(Duration.ofMillis(300), timeout);
            case RESET -> throw new IOException("Connection reset");
        }
        return then == Then.PING ? ping.getBytes(UTF_8) : new byte[0];
    }

    private void pass(Duration time, Duration timeout) throws HttpTimeoutException {
        boolean tooLong = time.compareTo(timeout) > 0;
        elapsed = elapsed.plus(tooLong ? timeout : time);
        assertThat(elapsed).as("the client gives up some day").isLessThan(Duration.ofHours(1));
        if (tooLong) {
            throw new HttpTimeoutException("silence");
        }
    }

    @Override
    public int status() {
        return status;
    }

    @Override
    public Map<String, String> headers() {
        return headers;
    }

    @Override
    public void close() {
        closed = true;
    }

    @Override
    public void text(String text) {
        assertThat(text).isNotEmpty();
        shown.add(text);
    }

    @Override
    public void reasoning(String text) {
        thought.add(text);
    }

    @Override
    public Instant instant() {
        return Instant.EPOCH.plus(elapsed);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
