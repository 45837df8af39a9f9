package freyalab.benchmarks.jmh;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One job of the reference at its usual size and at ten times that. */
@State(Scope.Benchmark)
public abstract class Growth {
    @Param({"usual", "tenfold"})
    public String variant;

    int scaled(int usual) {
        return variant.equals("usual") ? usual : 10 * usual;
    }
}
