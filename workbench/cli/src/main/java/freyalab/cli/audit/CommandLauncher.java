package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.audit.AgentLauncher;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.TempFolder;
import freyalab.support.CancelledException;
import freyalab.support.ExitHook;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Runs the user's command as the agent. Closing it, or Ctrl-C, leaves no process and no file behind. */
final class CommandLauncher implements AgentLauncher, AutoCloseable {
    /** A process that the agent has left running may keep its output open for ever. */
    private static final Duration TIME_FOR_OUTPUT = Duration.ofSeconds(1);

    /** A terminal sends Ctrl-C to the agents too, and they may end before this process has noticed it. */
    private static final Duration TIME_FOR_OWN_SIGNAL = Duration.ofSeconds(1);

    private static final int ENDED_BY_CTRL_C = 130;

    private final List<String> command;
    private final AgentEnvironment environment;
    private final Protocol protocol;
    private final Processes processes = new Processes();
    private final TempFolder homes = TempFolder.create();
    private final ExitHook onExit;

    CommandLauncher(List<String> command, AgentEnvironment environment, Protocol protocol) throws IOException {
        this.command = command;
        this.environment = environment;
        this.protocol = protocol;
        onExit = ExitHook.add(this::cleanUp);
    }

    @Override
    public Running start(String origin, List<String> prompts, OutputStream out, OutputStream err) throws IOException {
        Process process = start(origin);
        byte[] input = (String.join("\n", prompts) + "\n").getBytes(UTF_8);
        copy(new ByteArrayInputStream(input), process.getOutputStream());
        List<Thread> readers = List.of(copy(process.getInputStream(), out), copy(process.getErrorStream(), err));
        return new Running() {
            @Override
            public OptionalInt awaitExit(Duration timeout) throws InterruptedException {
                if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                    processes.noteDescendants(process);
                    return OptionalInt.empty();
                }
                for (Thread reader : readers) {
                    reader.join(TIME_FOR_OUTPUT.toMillis());
                }
                if (process.exitValue() == ENDED_BY_CTRL_C) {
                    Thread.sleep(TIME_FOR_OWN_SIGNAL.toMillis());
                }
                if (processes.isClosed()) {
                    throw new CancelledException(); // An agent that Ctrl-C has ended gets no verdict.
                }
                return OptionalInt.of(process.exitValue());
            }

            @Override
            public void close() {
                processes.stop(process);
            }
        };
    }

    private Process start(String origin) throws IOException {
        Path home = Files.createTempDirectory(homes.folder(), "home-");
        ReferenceHome.create(home, protocol, origin);
        var builder = new ProcessBuilder(command);
        builder.environment().clear();
        builder.environment().putAll(environment.at(origin));
        builder.environment().put("FREYA_LAB_HOME", home.toString());
        try {
            return processes.start(builder);
        } catch (IOException e) {
            throw new UsageException(tr(
                    "cannot start %s (%s). Give the program and its arguments as separate words, after --",
                    Text.quote(environment.withoutKeys().apply(command.get(0))),
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage())));
        }
    }

    private static Thread copy(InputStream from, OutputStream to) {
        var thread = new Thread(
                () -> {
                    try (from;
                            to) {
                        from.transferTo(to);
                    } catch (IOException e) {
                        // The agent has ended, or does not read its input. Its run shows that.
                    }
                },
                "audit-pipe");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    @Override
    public void close() {
        cleanUp();
        onExit.remove();
    }

    private synchronized void cleanUp() {
        processes.close();
        homes.delete();
    }
}
