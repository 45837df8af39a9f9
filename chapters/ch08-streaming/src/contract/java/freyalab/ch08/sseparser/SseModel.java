package freyalab.ch08.sseparser;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.SseEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lesson's table of rules, applied to a stream that is already whole. */
final class SseModel {
    private static final Pattern LINE = Pattern.compile("([^\r\n]*)(\r\n|\r|\n)");

    /** @param afterBytes how much of the stream completes it */
    record Due(SseEvent event, int afterBytes) {}

    private SseModel() {}

    static List<Due> eventsIn(String stream) {
        var due = new ArrayList<Due>();
        var data = new ArrayList<String>();
        String type = "";
        String id = "";
        Duration retry = null;
        int offset = 0;
        for (Matcher line = LINE.matcher(stream); line.lookingAt(); line.region(line.end(), stream.length())) {
            String[] field = line.group(1).split(":", 2);
            String value = field.length == 1 ? "" : field[1].substring(field[1].startsWith(" ") ? 1 : 0);
            switch (field[0]) {
                case "data" -> data.add(value);
                case "event" -> type = value;
                case "id" -> id = value.contains("\0") ? id : value;
                case "retry" -> retry = value.matches("[0-9]+") ? Duration.ofMillis(Long.parseLong(value)) : retry;
                default -> {}
            }
            if (line.group(1).isEmpty()) {
                if (!data.isEmpty()) {
                    String name = type.isEmpty() ? SseEvent.DEFAULT_TYPE : type;
                    due.add(new Due(new SseEvent(name, String.join("\n", data), id, retry), offset + 1));
                }
                data.clear();
                type = "";
            }
            offset += line.group().getBytes(UTF_8).length;
        }
        return due;
    }
}
