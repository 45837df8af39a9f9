package freyalab.ch01.fallbackchain;

import freyalab.kit.text.Text;
import freyalab.provider.ErrorKind;
import org.jspecify.annotations.Nullable;

/**
 * What a scripted model does when it is asked: it may think, then show text, and then answer, fail or be aborted.
 *
 * @param oddAdvice whether the server advises on retries against the failure's kind, which a chain must ignore
 */
record Behaviour(String thought, String text, @Nullable ErrorKind failure, boolean aborted, boolean oddAdvice) {
    static final Behaviour ANSWERS = new Behaviour("", "Hello", null, false, false);
    static final Behaviour ABORTED = new Behaviour("", "", null, true, false);

    static Behaviour fails(ErrorKind kind) {
        return new Behaviour("", "", kind, false, false);
    }

    Behaviour thinking(String thought) {
        return new Behaviour(thought, text, failure, aborted, oddAdvice);
    }

    Behaviour saying(String text) {
        return new Behaviour(thought, text, failure, aborted, oddAdvice);
    }

    Behaviour withOddAdvice() {
        return new Behaviour(thought, text, failure, aborted, true);
    }

    boolean answers() {
        return failure == null && !aborted;
    }

    /** Whether the next model is asked after this. */
    boolean movesOn() {
        return failure != null
                && text.isEmpty()
                && failure != ErrorKind.OVERFLOW
                && failure != ErrorKind.BLOCKED
                && failure != ErrorKind.PROTOCOL;
    }

    @Override
    public String toString() {
        return (thought.isEmpty() ? "" : "thinks and ")
                + (text.isEmpty() ? "" : "says " + Text.quote(text) + " and ")
                + (failure != null ? "fails with " + failure.id() : aborted ? "is aborted by the user" : "answers")
                + (oddAdvice && failure != null ? " [shouldRetry " + !failure.isTemporary() + ", retryAfter 1 h]" : "");
    }
}
