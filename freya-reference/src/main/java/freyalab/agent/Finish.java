package freyalab.agent;

import java.util.Locale;

/** Why a turn ended. Only {@link #STOP} means that the answer is whole. */
public enum Finish {
    /** The model had said all that it meant to. */
    STOP,
    /** The model ran out of output tokens. */
    LENGTH,
    /** The steps ran out, and the text is a report on progress. */
    MAX_STEPS,
    /** The turn was cancelled. */
    ABORTED;

    /** The name in output, such as {@code max_steps}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
