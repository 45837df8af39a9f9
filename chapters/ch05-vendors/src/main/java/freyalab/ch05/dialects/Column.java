package freyalab.ch05.dialects;

import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * One part of a conversation in one protocol, as short lines.
 *
 * @param messages how many of the request's messages the part takes; 0 if it has a field of its own
 */
public record Column(String protocol, int messages, List<String> lines) {
    /** @param words a pattern that only the wanted part of the body contains */
    public static Column of(String protocol, JsonNode body, String words) {
        var lines = new ArrayList<String>();
        int messages = 0;
        for (var field : body.properties()) {
            List<JsonNode> found = field.getValue()
                    .valueStream()
                    .filter(item -> item.toString().matches(".*(" + words + ").*"))
                    .toList();
            if (field.getValue().path(0).has("role")) {
                found.forEach(message -> outline("", message, "", lines));
                messages += found.size();
            } else if (!found.isEmpty()) {
                outline(field.getKey(), field.getValue(), "", lines);
            }
        }
        return new Column(protocol, messages, lines);
    }

    public int height() {
        return lines.size();
    }

    /** Empty below the last line. */
    public String line(int row) {
        return row < height() ? lines.get(row) : "";
    }

    /** JSON without its brackets, so that three columns fit. A dash begins each item of a list. */
    private static void outline(String name, JsonNode json, String indent, List<String> lines) {
        if (!name.isEmpty()) {
            lines.add(Text.shorten(indent + name + ":" + (json.isContainer() ? "" : " " + json), 30));
        }
        int first = lines.size();
        json.properties()
                .forEach(field ->
                        outline(field.getKey(), field.getValue(), indent + (name.isEmpty() ? "  " : " "), lines));
        if (json.isArray()) {
            json.forEach(item -> outline("", item, indent, lines));
        } else if (name.isEmpty()) {
            lines.set(first, indent + "-" + lines.get(first).substring(indent.length() + 1));
        }
    }
}
