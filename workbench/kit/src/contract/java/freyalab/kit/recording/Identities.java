package freyalab.kit.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names objects that have no value to show, such as listeners. While a rule runs, each name holds the object's identity
 * hash. In the end the objects of a type are numbered as they appear: {@code Consumer}, {@code Consumer#2}.
 */
final class Identities {
    /** No other text has these control characters, because {@link ValueText} escapes them. */
    private static final Pattern NAME = Pattern.compile("\u0001([^\u0002]*)\u0002(\\d+)\u0003");

    private final Map<String, List<String>> seen = new HashMap<>();

    static String name(String type, Object object) {
        return "\u0001" + type + "\u0002" + System.identityHashCode(object) + "\u0003";
    }

    /** Leaves the types alone. */
    static String strip(String text) {
        return NAME.matcher(text).replaceAll("$1");
    }

    Event number(Event entry) {
        return new Event(
                entry.kind(),
                number(entry.title()),
                entry.thread(),
                entry.fields().stream()
                        .map(field -> new Event.Field(field.label(), number(field.text())))
                        .toList());
    }

    private String number(String text) {
        return NAME.matcher(text).replaceAll(name -> {
            List<String> hashes = seen.computeIfAbsent(name.group(1), type -> new ArrayList<>());
            if (!hashes.contains(name.group(2))) {
                hashes.add(name.group(2));
            }
            int number = hashes.indexOf(name.group(2)) + 1;
            return Matcher.quoteReplacement(name.group(1) + (number == 1 ? "" : "#" + number));
        });
    }
}
