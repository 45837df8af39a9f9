package freyalab.benchmarks.jmh;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.Work;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The versions of one lab, on input that the naive one also gets right. */
@State(Scope.Benchmark)
public abstract class LabBenchmark {
    /** {@code --mine} adds {@code mine}. */
    @Param({"naive", "reference"})
    public String variant;

    <S> Version<S> versionOf(Lab<S> lab) {
        return switch (variant) {
            case "naive" -> lab.naive();
            case "reference" -> lab.reference();
            case "mine" -> new LearnerCompiler().load(lab, Work.current().file(lab));
            default -> throw new IllegalArgumentException(variant);
        };
    }
}
