package freyalab.tool;

import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;

/** Reads some lines of a text. It holds no more than one result in memory, however long the text or a line is. */
final class LineReader {
    /** Enough for the note that says where to read on, with the largest numbers in it. */
    private static final int NOTE_CHARS = 120;

    private static final int END = -1;

    /** Lines and columns count from 1, and {@code endLine} is included. A column is a {@code char}. */
    record Range(long startLine, long startColumn, long endLine) {
        Range {
            if (startLine < 1 || startColumn < 1) {
                throw new FreyaException((startLine < 1 ? "startLine" : "startColumn") + " must be 1 or more");
            }
            if (endLine < startLine) {
                throw new FreyaException("endLine must be " + startLine + " or more");
            }
        }
    }

    private final Reader reader;
    private final Cancellation cancellation;
    private final char[] buffer = new char[8192];
    private int position;
    private int filled;

    // The place of the next character.
    private long line = 1;
    private long column = 1;

    LineReader(Reader reader, Cancellation cancellation) {
        this.reader = reader;
        this.cancellation = cancellation;
    }

    /**
     * The text of the range, with its line ends. If that is longer than {@code maxChars}, it is as many whole lines as
     * fit, or else a part of the first, and then a note that says where to read on.
     *
     * @throws CharacterCodingException if what was read is not text
     */
    String read(Range range, int maxChars) throws IOException {
        skipTo(range);
        long firstColumn = column;
        var text = new StringBuilder();
        while (line <= range.endLine() && peek() != END) {
            if (text.length() == maxChars) {
                return cut(text, maxChars - NOTE_CHARS, range.startLine(), firstColumn);
            }
            text.append(take());
        }
        return text.toString();
    }

    private void skipTo(Range range) throws IOException {
        if (peek() == '\uFEFF') {
            position++;
        }
        while (line < range.startLine() && peek() != END) {
            take();
        }
        if (peek() == END && range.startLine() > 1) {
            long lines = column == 1 ? line - 1 : line;
            throw new FreyaException("startLine is past the end: the file has " + lines + " line(s)");
        }
        // A column in the middle of an emoji means the character after it.
        while (column < range.startColumn() || Character.isLowSurrogate((char) peek())) {
            if (peek() == END || peek() == '\n') {
                throw new FreyaException(
                        "startColumn is past the end: line " + line + " has " + (column - 1) + " character(s)");
            }
            take();
        }
    }

    private static String cut(StringBuilder text, int room, long firstLine, long firstColumn) {
        String lines = text.substring(0, text.lastIndexOf("\n", room - 1) + 1);
        if (!lines.isEmpty()) {
            long next = firstLine + lines.chars().filter(c -> c == '\n').count();
            return lines + "\n[cut: read on with startLine " + next + "]";
        }
        int end = Character.isLowSurrogate(text.charAt(room)) ? room - 1 : room;
        return text.substring(0, end) + "\n[cut: read on with startLine " + firstLine + " and startColumn "
                + (firstColumn + end) + "]";
    }

    private int peek() throws IOException {
        if (position == filled) {
            cancellation.throwIfCancelled();
            position = 0;
            filled = Math.max(0, reader.read(buffer));
        }
        return filled == 0 ? END : buffer[position];
    }

    /** The character that {@link #peek} has just shown. */
    private char take() throws CharacterCodingException {
        char next = buffer[position++];
        if (next == '\0') {
            throw new CharacterCodingException(); // It is valid UTF-8, but only binary files have it.
        }
        line += next == '\n' ? 1 : 0;
        column = next == '\n' ? 1 : column + 1;
        return next;
    }
}
