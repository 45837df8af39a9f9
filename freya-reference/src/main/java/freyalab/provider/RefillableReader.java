package freyalab.provider;

import java.io.Reader;

/** Lets one parser read many texts in turn. Reading past the latest ends the feed, so no value can span two of them. */
final class RefillableReader extends Reader {
    private String text = "";
    private int position;
    private long total;
    private boolean ended;

    /** Call only when the last text was read to its end and no further. */
    void add(String next) {
        text = next;
        position = 0;
        total += next.length();
    }

    /** Whether a reader that has taken this many chars in all could go on with another text. */
    boolean isOpenAndEndsAt(long offset) {
        return !ended && offset == total;
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
        ended = position == text.length();
        if (ended) {
            return -1;
        }
        int count = Math.min(length, text.length() - position);
        text.getChars(position, position + count, buffer, offset);
        position += count;
        return count;
    }

    @Override
    public void close() {}
}
