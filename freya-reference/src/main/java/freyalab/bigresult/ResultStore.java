package freyalab.bigresult;

/** Keeps one session's results as files in the workspace. */
@FunctionalInterface
public interface ResultStore {
    /**
     * Saves the text in a file, and returns the path with which {@code read_file} reads it.
     *
     * @throws freyalab.support.FreyaException if it is not saved; the message tells the model why
     */
    String save(String text);
}
