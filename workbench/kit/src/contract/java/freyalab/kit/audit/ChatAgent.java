package freyalab.kit.audit;

import java.util.function.Consumer;

/** A Java agent with one conversation. If it is also {@link AutoCloseable}, the audit closes it. */
@FunctionalInterface
public interface ChatAgent {
    /**
     * Runs one turn, and returns when it has ended.
     *
     * @param user takes the text that the user would see, whole or in pieces, from any thread
     * @throws Exception counts as an error that the user is told of. The next prompt is still asked
     */
    void answer(String prompt, Consumer<String> user) throws Exception;
}
