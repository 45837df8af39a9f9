package freyalab.stream;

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
        int start = 0;
        while (start < chunk.length) {
            boolean secondHalfOfCrLf = afterCarriageReturn && chunk[start] == '\n';
            afterCarriageReturn = false;
            if (secondHalfOfCrLf) {
                start++;
                continue;
            }
            int end = endOfLine(chunk, start);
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
            if (lineBytes == 0) {
                dispatch(sink);
            } else if (earlierBytes == 0) {
                readField(chunk, start, end); // Most lines lie within one chunk and need no copy.
            } else {
                unfinishedLine.write(chunk, 0, end);
                readField(unfinishedLine.toByteArray(), 0, unfinishedLine.size());
                unfinishedLine.reset();
            }
            firstLine = false;
            start = end + 1;
        }
    }

    private static int endOfLine(byte[] chunk, int start) {
        for (int i = start; i < chunk.length; i++) {
            if (chunk[i] == '\n' || chunk[i] == '\r') {
                return i;
            }
        }
        return chunk.length;
    }

    private void readField(byte[] line, int start, int end) {
        int colon = start;
        while (colon < end && line[colon] != ':') {
            colon++;
        }
        int valueStart = colon + 1 < end && line[colon + 1] == ' ' ? colon + 2 : colon + 1;
        String name = new String(line, start, colon - start, UTF_8);
        String value = valueStart < end ? new String(line, valueStart, end - valueStart, UTF_8) : "";
        boolean hasByteOrderMark = firstLine && name.startsWith("\uFEFF");
        switch (hasByteOrderMark ? name.substring(1) : name) {
            case "data" -> {
                data.add(value);
                dataBytes += end - start;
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
