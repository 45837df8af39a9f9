package freyalab.kit.recording;

import freyalab.support.Json;
import java.util.List;
import java.util.Set;

/**
 * The calls of one case of a rule.
 *
 * @param steps each is a call of the rule to an instance, and all that happened until the next
 * @param place selects the same calls in the run of another version
 */
public record Recording(List<List<Event>> steps, Selection.Place place, Set<Limit> limits) {
    /** What a reader must know so as not to misread the events. */
    public enum Limit {
        /** The same instance had calls before these. */
        EARLIER_CALLS,
        /** Several threads made calls, so their order can change from run to run. */
        THREADS,
        /** The rule held the instance itself, so only the callbacks could be seen. */
        CALLBACKS_ONLY
    }

    /** JSON and not Java's serialisation, because it comes from the JVM in which the learner's code runs. */
    public static Recording fromJson(String json) {
        return Json.MAPPER.readValue(json, Recording.class);
    }

    public String toJson() {
        return Json.MAPPER.writeValueAsString(this);
    }

    public List<Event> events() {
        return events(0, steps.size());
    }

    public List<Event> events(int fromStep, int toStep) {
        return steps.subList(fromStep, toStep).stream().flatMap(List::stream).toList();
    }
}
