package freyalab.kit.judge;

import freyalab.kit.recording.Event;
import freyalab.kit.recording.Recording;
import java.util.List;

/** What the learner's version and the reference did with the input on which a rule failed. */
public sealed interface Comparison {
    /**
     * @param message of the recorded run. Shrinking has a time limit, so it can name another input than the check
     * @param reference ends where the rule stops giving it the same calls as the learner's version
     */
    record Recorded(String message, Recording mine, Recording reference) implements Comparison {
        /** The part of the learner's run that the reference's stands beside. */
        public List<Event> compared() {
            return mine.events(0, reference.steps().size());
        }

        public List<Event> rest() {
            return mine.events(reference.steps().size(), mine.steps().size());
        }
    }

    record Unavailable(String reason) implements Comparison {}
}
