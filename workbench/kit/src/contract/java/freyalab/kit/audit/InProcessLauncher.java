package freyalab.kit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/** Runs a Java agent on a thread, and writes down what a program around it would print. */
final class InProcessLauncher implements AgentLauncher {
    private final Function<String, ChatAgent> agents;

    /** @param agents makes an agent for a base URL */
    InProcessLauncher(Function<String, ChatAgent> agents) {
        this.agents = agents;
    }

    @Override
    public Running start(String origin, List<String> prompts, OutputStream out, OutputStream err) {
        var answers = new PrintStream(out, true, UTF_8);
        var errors = new PrintStream(err, true, UTF_8);
        var thread = new Thread(() -> chat(agents.apply(origin + "/v1"), prompts, answers, errors), "audited-agent");
        thread.setUncaughtExceptionHandler((ended, failure) -> errors.println(failure));
        thread.setDaemon(true); // An agent that ignores the interrupt must not keep the JVM alive.
        thread.start();
        return new Running() {
            @Override
            public OptionalInt awaitExit(Duration timeout) throws InterruptedException {
                thread.join(timeout.toMillis());
                return thread.isAlive() ? OptionalInt.empty() : OptionalInt.of(0);
            }

            @Override
            public void close() {
                thread.interrupt();
            }
        };
    }

    private static void chat(ChatAgent agent, List<String> prompts, PrintStream answers, PrintStream errors) {
        try (AutoCloseable closed = agent instanceof AutoCloseable resource ? resource : () -> {}) {
            for (String prompt : prompts) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                turn(agent, prompt, answers, errors);
            }
        } catch (Exception e) {
            errors.println(e);
        }
    }

    private static void turn(ChatAgent agent, String prompt, PrintStream answers, PrintStream errors) {
        try {
            agent.answer(prompt, answers::print);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            errors.println(e);
        }
        answers.println();
    }
}
