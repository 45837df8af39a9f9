package freyalab.benchmarks.jmh;

import freyalab.Parts;
import freyalab.benchmarks.wire.AnthropicJavaClient;
import freyalab.benchmarks.wire.ByteCounter;
import freyalab.benchmarks.wire.CannedServer;
import freyalab.benchmarks.wire.Client;
import freyalab.benchmarks.wire.FreyaClient;
import freyalab.benchmarks.wire.LangChain4jClient;
import freyalab.benchmarks.wire.OpenAiJavaClient;
import freyalab.benchmarks.wire.Sample;
import freyalab.benchmarks.wire.StreamShape;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One long reply over loopback, from the request to the last piece of text. Every call's text is checked. */
@State(Scope.Benchmark)
public class EndToEnd {
    public static final int EVENTS = 50_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    /** The section chooses the peers that speak the shape's protocol. */
    @Param({"bytes-only", "freya"})
    public String variant;

    @Param
    public StreamShape shape;

    private CannedServer server;
    private Callable<Object> call;
    private Object expected;

    @Setup
    public void start() throws IOException {
        Sample sample = Sample.of(shape, Sample.words(EVENTS));
        server = CannedServer.serving(sample);
        String url = server.baseUrl();
        expected = variant.equals("bytes-only") ? sample.bytes() : sample.text();
        call = switch (variant) {
            case "bytes-only" -> new ByteCounter(url)::countBytes;
            case "freya" -> textFrom(new FreyaClient(shape.protocol(), url, TIMEOUT, Parts.defaults()));
            case "langchain4j" -> textFrom(LangChain4jClient.openAi(url, TIMEOUT));
            case "langchain4j-anthropic" -> textFrom(LangChain4jClient.anthropic(url, TIMEOUT));
            case "anthropic-java" -> textFrom(new AnthropicJavaClient(url, TIMEOUT));
            case "openai-java" -> textFrom(new OpenAiJavaClient(url, TIMEOUT));
            default -> throw new IllegalArgumentException(variant);
        };
    }

    private static Callable<Object> textFrom(Client client) {
        return () -> {
            var text = new StringBuilder();
            client.stream(text::append);
            return text.toString();
        };
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public void event() throws Exception {
        ResultCheck.require(variant, expected, call.call());
    }

    @TearDown
    public void stop() throws IOException {
        server.close();
    }
}
