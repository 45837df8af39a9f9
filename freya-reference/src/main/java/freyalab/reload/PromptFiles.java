package freyalab.reload;

import java.io.IOException;
import java.util.List;

/** A user's files, which may change between any two calls. Safe for any thread. */
public interface PromptFiles {
    /** For an agent that was given no folder. */
    PromptFiles NONE = new PromptFiles() {
        @Override
        public List<String> names() {
            return List.of();
        }

        @Override
        public String read(String name) throws IOException {
            throw new IOException(name + " does not exist");
        }
    };

    /**
     * The names of the files that are there now.
     *
     * @throws IOException if the folder cannot be listed
     */
    List<String> names() throws IOException;

    /** @throws IOException if the file cannot be read, or its text cannot be used; the message says why */
    String read(String name) throws IOException;
}
