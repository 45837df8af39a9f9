package freyalab.ch08.wire;

import freyalab.kit.text.Text;
import freyalab.stream.SseEvent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes values for a failure message. Of a long value it shows both ends and the length. */
public final class Shown {
    private static final int LONGEST = 90;

    private Shown() {}

    public static String text(String text) {
        int length = text.codePointCount(0, text.length());
        if (length <= LONGEST) {
            return Text.quote(text);
        }
        String start = text.substring(0, text.offsetByCodePoints(0, 20));
        String end = text.substring(text.offsetByCodePoints(text.length(), -20));
        return Text.format("%s (%,d characters)", Text.quote(start + "…" + end), length);
    }

    /** Where two texts first differ, if {@link #text} may leave that place out. Otherwise nothing. */
    public static String difference(String due, String got) {
        int at = Arrays.mismatch(due.toCharArray(), got.toCharArray());
        return at < LONGEST ? "" : Text.format("; from char %,d on, it was %s", at, text(got.substring(at)));
    }

    public static String hex(byte[] bytes) {
        if (bytes.length <= 24) {
            return bytes.length == 0 ? "(empty)" : Text.hex(bytes);
        }
        String end = Text.hex(Arrays.copyOfRange(bytes, bytes.length - 4, bytes.length));
        return Text.format("%s … %s (%,d bytes)", Text.hex(Arrays.copyOf(bytes, 4)), end, bytes.length);
    }

    /** Its data, and each other field that it has. */
    public static String event(SseEvent event) {
        return text(event.data())
                + (event.type().equals(SseEvent.DEFAULT_TYPE) ? "" : " type=" + text(event.type()))
                + (event.id().isEmpty() ? "" : " id=" + text(event.id()))
                + (event.retry() == null ? "" : " retry=" + event.retry().toMillis());
    }

    public static <T> String list(List<T> items, String separator, Function<T, String> show) {
        if (items.size() <= 12) {
            return items.stream().map(show).collect(Collectors.joining(separator));
        }
        return String.join(
                separator,
                list(items.subList(0, 4), separator, show),
                Text.format("… %,d more …", items.size() - 8),
                list(items.subList(items.size() - 4, items.size()), separator, show));
    }
}
