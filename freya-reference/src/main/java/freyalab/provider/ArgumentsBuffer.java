package freyalab.provider;

import freyalab.support.LabOnly;

/** The arguments of one tool call while they arrive. It follows the brackets, so no fragment is read twice. */
@LabOnly
public final class ArgumentsBuffer {
    private final StringBuilder text = new StringBuilder();
    private int depth;
    private boolean inString;
    private boolean escaped;

    public ArgumentsBuffer() {}

    /** White space before the first other character is left out. */
    public void append(String fragment) {
        String added = text.isEmpty() ? fragment.stripLeading() : fragment;
        text.append(added);
        added.chars().forEach(this::follow);
    }

    private void follow(int c) {
        if (escaped) {
            escaped = false;
        } else if (inString) {
            escaped = c == '\\';
            inString = c != '"';
        } else if (c == '"') {
            inString = true;
        } else if (c == '{' || c == '[') {
            depth++;
        } else if (c == '}' || c == ']') {
            depth--;
        }
    }

    public boolean isBlank() {
        return text.isEmpty();
    }

    /** Whether something has arrived, and all that it opened is closed again. */
    public boolean isComplete() {
        return !isBlank() && depth == 0 && !inString;
    }

    /** Whether it holds exactly this text. */
    public boolean is(String other) {
        return other.contentEquals(text);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
