package freyalab.bigresult;

import freyalab.support.FreyaException;
import freyalab.support.LabOnly;

/** Gives the model the start and the end of a big result, and a note with its length and the path of the whole. */
@LabOnly
public final class HeadAndTail implements ResultLimit {
    private static final String GAP = "\n[... the middle is left out ...]\n";

    private final int maxChars;

    public HeadAndTail(int maxChars) {
        this.maxChars = maxChars;
    }

    @Override
    public String apply(String result, ResultStore store) {
        if (result.length() <= maxChars) {
            return result;
        }
        // The note comes first, because in a small window compaction cuts off the end of a result.
        String note = "[cut: this result has " + result.length() + " characters. " + save(result, store) + "]\n";
        int half = (maxChars - note.length() - GAP.length()) / 2;
        int headEnd = half;
        int tailStart = result.length() - half;
        // An emoji is two chars, and half of one is not valid text.
        if (Character.isLowSurrogate(result.charAt(headEnd))) {
            headEnd--;
        }
        if (Character.isLowSurrogate(result.charAt(tailStart))) {
            tailStart++;
        }
        return note + result.substring(0, headEnd) + GAP + result.substring(tailStart);
    }

    private static String save(String result, ResultStore store) {
        try {
            return "Use read_file on " + store.save(result) + " for all of it";
        } catch (FreyaException e) {
            return "Its middle is lost, because " + e.getMessage();
        }
    }
}
