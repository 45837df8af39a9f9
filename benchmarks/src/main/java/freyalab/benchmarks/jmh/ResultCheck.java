package freyalab.benchmarks.jmh;

import freyalab.support.FreyaException;

/** No benchmark is timed until its result has been checked, because wrong code can be fast. */
public final class ResultCheck {
    private ResultCheck() {}

    public static void require(String who, Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new FreyaException(who + " gave the wrong result, so it was not measured");
        }
    }
}
