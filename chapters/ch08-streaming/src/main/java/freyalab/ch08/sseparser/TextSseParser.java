package freyalab.ch08.sseparser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects a whole event, one char for each byte, and reads its fields only at the blank line. */
public final class TextSseParser implements SseParser {
    private final int maxEventBytes;
    private final StringBuilder event = new StringBuilder();
    private byte previous = '\n';
    private boolean atStart = true;
    private String id = "";
    private @Nullable Duration retry;

    public TextSseParser(int maxEventBytes) {
        this.maxEventBytes = maxEventBytes;
    }

    @Override
    public void feed(byte[] chunk, Consumer<SseEvent> sink) {
        for (byte next : chunk) {
            boolean endsCrLf = previous == '\r' && next == '\n';
            boolean blankLine = isLineEnd(previous) && isLineEnd(next);
            previous = next;
            if (endsCrLf) {
                continue;
            }
            if (blankLine) {
                deliver(new String(event.toString().getBytes(ISO_8859_1), UTF_8), sink);
                event.setLength(0);
            } else if (event.append((char) (next & 0xFF)).length() > maxEventBytes) {
                throw new EventTooLargeException(maxEventBytes);
            }
        }
    }

    private void deliver(String text, Consumer<SseEvent> sink) {
        String lines = atStart && text.startsWith("\uFEFF") ? text.substring(1) : text;
        atStart = false;
        String type = "";
        var data = new ArrayList<String>();
        for (String line : lines.lines().toList()) {
            String[] field = line.split(": ?", 2);
            String value = field.length == 2 ? field[1] : "";
            switch (field[0]) {
                case "data" -> data.add(value);
                case "event" -> type = value;
                case "id" -> id = value.contains("\0") ? id : value;
                case "retry" -> retry = value.matches("\\d{1,18}") ? Duration.ofMillis(Long.parseLong(value)) : retry;
                default -> {}
            }
        }
        if (!data.isEmpty()) {
            sink.accept(
                    new SseEvent(type.isEmpty() ? SseEvent.DEFAULT_TYPE : type, String.join("\n", data), id, retry));
        }
    }

    private static boolean isLineEnd(byte next) {
        return next == '\r' || next == '\n';
    }
}
