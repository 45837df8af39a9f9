package freyalab.kit.audit;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/** Starts the agent under test, once for each scenario. Several may run at the same time. */
@FunctionalInterface
public interface AgentLauncher {
    /**
     * Starts an agent with an empty conversation, and gives it the prompts in order.
     *
     * @param origin the scripted provider's address with no path, such as {@code http://127.0.0.1:8080}
     */
    Running start(String origin, List<String> prompts, OutputStream out, OutputStream err) throws IOException;

    interface Running extends AutoCloseable {
        /** The exit code, once the agent has ended and all its output is written. Empty if it runs on. */
        OptionalInt awaitExit(Duration timeout) throws InterruptedException;

        /** Stops the agent, if it still runs. */
        @Override
        void close();
    }
}
