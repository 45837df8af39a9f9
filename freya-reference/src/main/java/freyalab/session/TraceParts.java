package freyalab.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The parts of the requests in a session's trace. Each request repeats most of the one before it, so a part is stored
 * once, under a number, and a request is a list of numbers. Only a hash of each part stays in memory.
 */
final class TraceParts {
    private final Map<UUID, Integer> numbers = new HashMap<>();
    private int next;

    /** A copy of the event, with the body's numbers and the parts that the session does not have yet. */
    ObjectNode addTo(ObjectNode event, List<String> body) {
        ObjectNode stored = event.deepCopy();
        var fresh = new HashMap<String, Integer>();
        for (String part : body) {
            Integer number = numbers.getOrDefault(hash(part), fresh.get(part));
            if (number == null) {
                number = next + fresh.size();
                fresh.put(part, number);
                stored.withObjectProperty("parts").put(number.toString(), part);
            }
            stored.withArrayProperty("body").add(number);
        }
        return stored;
    }

    /** Takes note of the parts in an event that is in the file. */
    void remember(JsonNode event) {
        forEachPart(event, (number, part) -> numbers.put(hash(part), number));
        // A number whose line was deleted is never used again, or an earlier request would get the wrong text.
        event.path("body").forEach(number -> next = Math.max(next, number.asInt(-1) + 1));
    }

    /** The body of a stored event. Give the events in order, and the same map each time. */
    static List<String> bodyOf(JsonNode event, Map<Integer, String> earlierParts) {
        forEachPart(event, earlierParts::put);
        return event.path("body")
                .valueStream()
                .map(number -> earlierParts.getOrDefault(number.asInt(-1), "[this part is no longer in the session]"))
                .toList();
    }

    private static void forEachPart(JsonNode event, BiConsumer<Integer, String> action) {
        event.path("parts").forEachEntry((name, part) -> {
            if (name.matches("\\d{1,9}") && part.isString()) {
                action.accept(Integer.valueOf(name), part.stringValue());
            }
        });
    }

    private static UUID hash(String part) {
        return UUID.nameUUIDFromBytes(part.getBytes(UTF_8));
    }
}
