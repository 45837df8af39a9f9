package freyalab.mcp;

import freyalab.Parts;
import freyalab.config.McpEntry;
import freyalab.plugin.ForeignServer;
import freyalab.plugin.ServerSource;
import freyalab.support.Api;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.ExitHook;
import freyalab.support.FreyaException;
import freyalab.support.ShortLivedThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The user's MCP servers. Any number of agents and sessions may share them, from any thread.
 *
 * <pre>{@code
 * try (var servers = McpServers.start(entries, System.err::println);
 *         Freya freya = Freya.using(model).parts(servers.addTo(Parts.defaults())).build()) {
 *     ...
 * }
 * }</pre>
 */
@Api
public final class McpServers implements ServerSource, AutoCloseable {
    static final Executor THREADS = ShortLivedThreads.named("freya-mcp");

    private final List<RunningServer> all;
    private final List<ForeignServer> started = new ArrayList<>();
    private final ExitHook exitHook;

    private McpServers(List<RunningServer> all) {
        this.all = all;
        try {
            exitHook = ExitHook.add(this::stopAll);
        } catch (IllegalStateException exiting) {
            throw new CancelledException();
        }
    }

    /**
     * Starts the servers side by side, and returns when each has listed its tools or has failed. They are stopped when
     * the JVM exits, unless {@link #close} has done that.
     *
     * @param warnings hears of each server that fails or misbehaves, now or later, on any thread. A warning is one line,
     *     with no secret and no control character
     */
    public static McpServers start(List<McpEntry> entries, Consumer<String> warnings) {
        return start(entries, warnings, new Cancellation());
    }

    /** @param waiting when it is cancelled, the servers that are not yet ready are left out */
    public static McpServers start(List<McpEntry> entries, Consumer<String> warnings, Cancellation waiting) {
        // One server can come upon the secrets of another, as when it reads mcp.json.
        var secrets = new Secrets(entries);
        var servers = new McpServers(entries.stream()
                .map(entry -> new RunningServer(entry, secrets, warnings))
                .toList());
        try {
            servers.forEach(server -> startOrWarn(server, waiting))
                    .forEach(server -> server.ifPresent(servers.started::add));
            return servers;
        } catch (RuntimeException | Error failure) {
            servers.close();
            throw failure;
        }
    }

    private static Optional<ForeignServer> startOrWarn(RunningServer server, Cancellation waiting) {
        try {
            return Optional.of(server.start(waiting));
        } catch (CancelledException e) {
            server.warn("is left out: its start was cancelled");
        } catch (FreyaException e) {
            server.warn("is left out: " + e.getMessage());
        }
        return Optional.empty();
    }

    /**
     * Those that have started, in the entries' order. A server that has ended since keeps its tools, so that the prompt
     * stays the same; the next call starts it again.
     */
    @Override
    public List<ForeignServer> servers() {
        return List.copyOf(started);
    }

    /** These parts, with the servers' tools. Closing an agent that is built from them leaves the servers running. */
    public Parts addTo(Parts parts) {
        return parts.add(ServerSource.SLOT, wiring -> this);
    }

    /** Cancels the calls that are running, and returns when the servers' processes have ended. */
    @Override
    public void close() {
        stopAll();
        exitHook.remove();
    }

    private void stopAll() {
        forEach(server -> {
            server.close();
            return server;
        });
    }

    /** Each on a thread of its own, so that the waits do not add up. */
    private <T> List<T> forEach(Function<RunningServer, T> step) {
        List<CompletableFuture<T>> steps = all.stream()
                .map(server -> CompletableFuture.supplyAsync(() -> step.apply(server), THREADS))
                .toList();
        return steps.stream().map(CompletableFuture::join).toList();
    }
}
