package freyalab.benchmarks.jmh;

import freyalab.benchmarks.wire.Sample;
import freyalab.ch08.thoughtfilter.ThoughtFilterLab;
import freyalab.kit.lab.Version;
import freyalab.stream.ThoughtFilter;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** A thought and then an answer, a word to a chunk. Each tag arrives whole, so the naive filter sees it. */
public class ThoughtFiltering extends LabBenchmark {
    private static final int CHUNKS = 2_000;

    private final List<String> thought = Sample.words(CHUNKS / 4);
    private final List<String> answer = Sample.words(CHUNKS - thought.size() - 2);
    private final List<String> chunks = Stream.of(List.of("<think>"), thought, List.of("</think>"), answer)
            .flatMap(List::stream)
            .toList();
    private Version<ThoughtFilter> version;

    @Setup
    public void check() {
        version = versionOf(ThoughtFilterLab.LAB);
        var shown = new StringBuilder();
        var hidden = new StringBuilder();
        filterAll(split -> {
            shown.append(split.answer());
            hidden.append(split.thought());
        });
        ResultCheck.require(variant, String.join("", answer), shown.toString());
        ResultCheck.require(variant, String.join("", thought), hidden.toString());
    }

    @Benchmark
    @OperationsPerInvocation(CHUNKS)
    public void chunk(Blackhole sink) {
        filterAll(sink::consume);
    }

    private void filterAll(Consumer<ThoughtFilter.Split> sink) {
        ThoughtFilter filter = version.create(false);
        for (String chunk : chunks) {
            sink.accept(filter.accept(chunk));
        }
        sink.accept(filter.finish());
    }
}
