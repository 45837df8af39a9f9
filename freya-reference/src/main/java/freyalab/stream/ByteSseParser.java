package freyalab.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses an event stream by the WHATWG rules, in time linear in its length however it is cut.
 *
 * <p>Lines are found in the bytes and decoded only once they are whole. In UTF-8 the bytes CR and LF are never part of
 * another character, so a character cut in half needs no care of its own.
 */
public final class ByteSseParser implements SseParser {
    private final int maxEventBytes;

    private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();
    private boolean afterCarriageReturn;
    private boolean firstLine = true;

    private final List<String> data = new ArrayList<>();
    private long dataBytes;
    private String type = "";
    private String id = "";
    private @Nullable Duration retry;

    public ByteSseParser(int maxEventBytes) {
        this.maxEventBytes = maxEventBytes;
    }

    @Override
    public void feed(byte[] chunk, Consumer<SseEvent> sink) {
        String searchable = searchable(chunk);
        int start = 0;
        while (start < chunk.length) {
            boolean secondHalfOfCrLf = afterCarriageReturn && chunk[start] == '\n';
            afterCarriageReturn = false;
            if (secondHalfOfCrLf) {
                start++;
                continue;
            }
            int lineEnd = searchable.indexOf('\n', start);
            int end = lineEnd < 0 ? chunk.length : lineEnd;
            // Only the first line of a chunk can have begun in an earlier one.
            int earlierBytes = start == 0 ? unfinishedLine.size() : 0;
            long lineBytes = (long) earlierBytes + end - start;
            if (dataBytes + lineBytes > maxEventBytes) {
                throw new EventTooLargeException(maxEventBytes);
            }
            if (end == chunk.length) {
                unfinishedLine.write(chunk, start, end - start);
                return;
            }
            afterCarriageReturn = chunk[end] == '\r';
            String line = takeLine(chunk, start, end, earlierBytes);
            if (line.isEmpty()) {
                dispatch(sink);
            } else {
                readField(line, lineBytes);
            }
            start = end + 1;
        }
    }

    /**
     * The chunk with one char for each byte, and LF for each line end. This is for speed alone: String.indexOf compares
     * dozens of bytes at a time, where a loop takes them one by one.
     */
    private static String searchable(byte[] chunk) {
        String bytes = new String(chunk, ISO_8859_1);
        return bytes.indexOf('\r') < 0 ? bytes : bytes.replace('\r', '\n');
    }

    private String takeLine(byte[] chunk, int start, int end, int earlierBytes) {
        String line;
        if (earlierBytes == 0) {
            // Most lines lie within one chunk and need no copy.
            line = new String(chunk, start, end - start, UTF_8);
        } else {
            unfinishedLine.write(chunk, start, end - start);
            line = unfinishedLine.toString(UTF_8);
            unfinishedLine.reset();
        }
        boolean hasByteOrderMark = firstLine && line.startsWith("\uFEFF");
        firstLine = false;
        return hasByteOrderMark ? line.substring(1) : line;
    }

    private void readField(String line, long lineBytes) {
        int colon = line.indexOf(':');
        String name = colon < 0 ? line : line.substring(0, colon);
        String value = colon < 0 ? "" : line.substring(line.startsWith(" ", colon + 1) ? colon + 2 : colon + 1);
        switch (name) {
            case "data" -> {
                data.add(value);
                dataBytes += lineBytes;
            }
            case "event" -> type = value;
            case "id" -> id = value.contains("\0") ? id : value;
            case "retry" -> retry = value.matches("[0-9]{1,18}") ? Duration.ofMillis(Long.parseLong(value)) : retry;
            default -> {} // A comment is a field with no name, and is ignored like any unknown one.
        }
    }

    private void dispatch(Consumer<SseEvent> sink) {
        if (!data.isEmpty()) {
            String text = data.size() == 1 ? data.get(0) : String.join("\n", data);
            sink.accept(new SseEvent(type.isEmpty() ? SseEvent.DEFAULT_TYPE : type, text, id, retry));
        }
        data.clear();
        dataBytes = 0;
        type = "";
    }
}
