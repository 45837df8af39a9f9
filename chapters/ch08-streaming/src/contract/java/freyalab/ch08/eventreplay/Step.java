package freyalab.ch08.eventreplay;

/** One thing that a user of the bus does. Topics and listeners go by their number. */
sealed interface Step {
    /** Emits that many events, each with a new number, or the last event of the topic once more. */
    record Emit(int topic, int count, boolean sameAgain) implements Step {}

    record On(int topic, int listener) implements Step {}

    record Off(int topic, int listener) implements Step {}

    /** The executor runs one of its waiting tasks. */
    record RunTask(int index) implements Step {}

    /** The executor runs until it has no task left. */
    record RunAll() implements Step {}

    /** The listener will take this step from inside its next call. */
    record Inside(int listener, Step step) implements Step {}

    /** The listener will throw at the end of its next call. */
    record Throws(int listener) implements Step {}
}
