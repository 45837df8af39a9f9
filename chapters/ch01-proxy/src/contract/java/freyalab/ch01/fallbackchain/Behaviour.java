package freyalab.ch01.fallbackchain;

import freyalab.kit.text.Text;
import freyalab.provider.ErrorKind;
import org.jspecify.annotations.Nullable;

/** What a scripted model does when it is asked: it may think, then show text, and then answer, fail or be aborted. */
record Behaviour(String thought, String text, @Nullable ErrorKind failure, boolean aborted) {
    static final Behaviour ANSWERS = new Behaviour("", "Hello", null, false);
    static final Behaviour ABORTED = new Behaviour("", "", null, true);

    static Behaviour fails(ErrorKind kind) {
        return new Behaviour("", "", kind, false);
    }

    Behaviour thinking(String thought) {
        return new Behaviour(thought, text, failure, aborted);
    }

    Behaviour saying(String text) {
        return new Behaviour(thought, text, failure, aborted);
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
                + (failure != null ? "fails with " + failure.id() : aborted ? "is aborted by the user" : "answers");
    }
}
