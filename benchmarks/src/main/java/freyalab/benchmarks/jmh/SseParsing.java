package freyalab.benchmarks.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.benchmarks.wire.Sample;
import freyalab.ch08.sseparser.SseParserLab;
import freyalab.kit.lab.Version;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Each chunk is exactly one event, which is what the naive parser takes for granted. */
public class SseParsing extends LabBenchmark {
    private final List<byte[]> chunks = Sample.of(Sample.words(CHUNKS)).events().subList(0, CHUNKS);
    private Version<SseParser> version;

    @Setup
    public void check() {
        version = versionOf(SseParserLab.LAB);
        var data = new ArrayList<String>();
        parseAll(event -> data.add("data: " + event.data() + "\n\n"));
        Agreement.require(
                variant, chunks.stream().map(chunk -> new String(chunk, UTF_8)).toList(), data);
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void event(Blackhole sink) {
        parseAll(sink::consume);
    }

    private void parseAll(Consumer<SseEvent> sink) {
        SseParser parser = version.create(SseParser.MAX_EVENT_BYTES);
        for (byte[] chunk : chunks) {
            parser.feed(chunk, sink);
        }
    }
}
