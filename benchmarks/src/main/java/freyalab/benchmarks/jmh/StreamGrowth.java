package freyalab.benchmarks.jmh;

import freyalab.Parts;
import freyalab.benchmarks.wire.Client;
import freyalab.benchmarks.wire.FreyaClient;
import freyalab.benchmarks.wire.MemoryTransport;
import freyalab.benchmarks.wire.Sample;
import freyalab.kit.text.Chunks;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** An awkward reply through the whole client, from memory and in small chunks. */
public abstract class StreamGrowth extends Growth {
    private static final int CHUNK_BYTES = 64;

    private Client client;

    abstract List<String> pieces();

    @Setup
    public void check() {
        Sample sample = Sample.of(pieces());
        List<byte[]> chunks = sample.events().stream()
                .flatMap(event -> Chunks.of(event, Chunks.every(CHUNK_BYTES, event.length)).stream())
                .toList();
        Parts parts = Parts.defaults().withTransport(new MemoryTransport(chunks));
        client = new FreyaClient(MemoryTransport.BASE_URL, Duration.ofSeconds(60), parts);
        ResultCheck.require(variant, sample.text(), reply());
    }

    @Benchmark
    public String reply() {
        var text = new StringBuilder();
        client.stream(text::append);
        return text.toString();
    }

    /** Quadratic for a parser that searches its buffer from the start whenever a chunk arrives. */
    public static class HugeEvent extends StreamGrowth {
        @Override
        List<String> pieces() {
            return List.of(String.join("", Sample.words(scaled(20_000))));
        }
    }

    /** Quadratic for a filter that holds back everything from the first angle bracket on. */
    public static class AngleBrackets extends StreamGrowth {
        private static final List<String> FALSE_STARTS = List.of("<<<<<<<<", "a <thin", "<though", "< </think", "<");

        @Override
        List<String> pieces() {
            return IntStream.range(0, scaled(1_000))
                    .mapToObj(i -> FALSE_STARTS.get(i % FALSE_STARTS.size()))
                    .toList();
        }
    }
}
