package freyalab.benchmarks.jmh;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.benchmarks.wire.Sample;
import freyalab.ch08.utf8decoder.Utf8DecoderLab;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Each chunk is one whole event, so no character is cut. */
public class Decoding extends LabBenchmark {
    private final List<byte[]> chunks = Sample.of(Sample.words(CHUNKS)).events().subList(0, CHUNKS);
    private MethodHandle decode;

    @Setup
    public void check() throws Throwable {
        // Version.create would reach the reference through reflection, which costs as much as decoding a chunk.
        Object decoder = versionOf(Utf8DecoderLab.LAB).type().getConstructor().newInstance();
        decode = MethodHandles.publicLookup().bind(decoder, "decode", methodType(String.class, byte[].class));
        var text = new StringBuilder();
        decodeAll(text::append);
        String whole = chunks.stream().map(chunk -> new String(chunk, UTF_8)).collect(Collectors.joining());
        Agreement.require(variant, whole, text.toString());
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void chunk(Blackhole sink) throws Throwable {
        decodeAll(sink::consume);
    }

    private void decodeAll(Consumer<String> sink) throws Throwable {
        for (byte[] chunk : chunks) {
            sink.accept((String) decode.invokeExact(chunk));
        }
    }
}
