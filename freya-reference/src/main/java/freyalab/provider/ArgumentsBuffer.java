package freyalab.provider;

/** The arguments of one tool call while they arrive. It follows the brackets, so no fragment is read twice. */
final class ArgumentsBuffer {
    private final StringBuilder text = new StringBuilder();
    private int depth;
    private boolean inString;
    private boolean escaped;

    void append(String fragment) {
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

    boolean isBlank() {
        return text.isEmpty();
    }

    /** Whether something has arrived, and all that it opened is closed again. */
    boolean isComplete() {
        return !isBlank() && depth == 0 && !inString;
    }

    boolean is(String other) {
        return other.contentEquals(text);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
