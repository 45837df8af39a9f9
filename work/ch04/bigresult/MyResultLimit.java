package ch04;

import freyalab.bigresult.ResultLimit;
import freyalab.bigresult.ResultStore;
import freyalab.support.FreyaException;

/** A note, then the start and the end of a long result. */
public final class MyResultLimit implements ResultLimit {
    private static final String GAP = "\n<<< middle omitted >>>\n";

    private final int maxChars;

    public MyResultLimit(int maxChars) {
        this.maxChars = maxChars;
    }

    @Override
    public String apply(String result, ResultStore store) {
        if (result.length() <= maxChars) {
            return result;
        }
        String where;
        try {
            where = "Use read_file for the rest: " + store.save(result);
        } catch (FreyaException e) {
            where = "Saving it failed: " + e.getMessage();
        }
        String note = "Shortened from " + result.length() + " chars. " + where + "\n\n";
        // Counts whole code points, so that no pair is split.
        int headEnd = result.offsetByCodePoints(0, maxChars / 4);
        int tailStart = result.offsetByCodePoints(result.length(), -(maxChars / 4));
        return note + result.substring(0, headEnd) + GAP + result.substring(tailStart);
    }
}
