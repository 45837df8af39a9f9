package freyalab.benchmarks.jmh;

import freyalab.support.FreyaException;

/** A fast wrong answer is worth nothing, so no benchmark is timed until its result has been checked. */
public final class Agreement {
    private Agreement() {}

    public static void require(String who, Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new FreyaException(who + " gave the wrong result, so it was not measured");
        }
    }
}
