package freyalab.kit.recording;

import java.util.List;

/**
 * One thing that happened in a run.
 *
 * @param thread numbered from 1, as the threads appear
 */
public record Event(Kind kind, String title, int thread, List<Field> fields) {
    public enum Kind {
        /** The rule calls the version, or an object that the version handed out. */
        CALL,
        /** The version calls an object that the rule handed in. */
        CALLBACK,
        /** An earlier call or future ends, after other things have happened. */
        LATE_RESULT,
        /** Stands for calls that were too many to keep. */
        CUT
    }

    public record Field(String label, String text) {}
}
