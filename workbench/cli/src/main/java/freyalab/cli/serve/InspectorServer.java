package freyalab.cli.serve;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import freyalab.cli.agent.JsonAnswers;
import freyalab.cli.agent.Setup;
import freyalab.kit.scripted.SameOriginCheck;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import freyalab.support.FreyaException;
import freyalab.support.ShortLivedThreads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * Serves the routes on a loopback socket, with a thread for each request and one more that enforces the limits.
 *
 * <p>It uses the JDK's server, because Javalin would add 6 MB to the jar and more than double the time to start.
 */
final class InspectorServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int BACKLOG = 1024;
    private static final int SWEEP_MILLIS = 200;

    private final HttpServer http;
    private final Deadlines deadlines;
    private final LiveSessions sessions;
    private final Agents agents;
    private final Routes routes;
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledFuture<?> sweeping;

    /** @param firstSession the session that the page opens, if its address names none */
    InspectorServer(
            Setup setup,
            Optional<JsonAnswers> schema,
            Work work,
            Optional<String> firstSession,
            int port,
            Limits limits) {
        http = listen(port);
        deadlines = new Deadlines(limits.socket());
        sessions =
                new LiveSessions(limits, StreamRedactor.asterisks(setup.config().models()));
        agents = new Agents(setup, schema, work, sessions);
        routes = new Routes(agents, sessions, new PageOptions(setup, work, firstSession), limits);
        sweeping = sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);

        // The JDK reads a request's headers on this executor. Their deadline starts here, and handle() cancels it.
        Executor threads = ShortLivedThreads.named("serve-request");
        http.setExecutor(request -> threads.execute(() -> {
            try (var deadline = deadlines.start()) {
                request.run();
            }
        }));
        http.createContext("/", this::handle);
        http.start();
    }

    private static HttpServer listen(int port) {
        // The JDK's only switch for TCP_NODELAY. Without it, small events wait up to 40 ms for an ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            return HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port), BACKLOG);
        } catch (IOException e) {
            throw new UsageException("cannot listen on " + HOST + ":" + port + ": " + e.getMessage()
                    + "; choose another port with --port N, or any free one with --port 0");
        }
    }

    String url() {
        return "http://" + HOST + ":" + http.getAddress().getPort() + "/";
    }

    // An IOException must reach the JDK: only then does it release the broken connection.
    private void handle(HttpExchange raw) throws IOException {
        deadlines.cancel();
        var exchange = new Exchange(raw, deadlines);
        try {
            SameOriginCheck.refusal(raw.getRequestHeaders(), raw.getRequestURI().getPath())
                    .ifPresent(reason -> {
                        throw new Rejection(403, reason);
                    });
            routes.answer(exchange);
        } catch (Rejection rejection) {
            exchange.sendError(rejection.status(), String.valueOf(rejection.getMessage()));
        } catch (FreyaException e) {
            exchange.sendError(400, String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            exchange.sendError(500, "unexpected " + e);
        }
        exchange.finish();
    }

    private void sweep() {
        deadlines.interruptOverdue();
        sessions.sweep();
    }

    /** Stops the turns first, so that each stores the text that its user saw. */
    @Override
    public void close() {
        sessions.stopAll();
        http.stop(0);
        sweeping.cancel(false);
        sweeper.shutdown();
        agents.close();
    }
}
