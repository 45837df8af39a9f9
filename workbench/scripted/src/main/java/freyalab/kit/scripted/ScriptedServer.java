package freyalab.kit.scripted;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import freyalab.support.Sleeper;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** A scripted provider on a loopback socket, for a client of any of its protocols. Here stalls and drips take real time. */
public final class ScriptedServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int BACKLOG = 1024;
    // A silent server cannot tell that its client has left, so a stall gives its thread back after this long.
    private static final Duration LONGEST_STALL = Duration.ofMinutes(10);

    /** Stands between the socket and the provider, to watch or to delay each exchange. */
    @FunctionalInterface
    public interface Interceptor {
        /** @param provider gives the provider's response */
        Transport.Response intercept(String method, String path, byte[] body, Supplier<Transport.Response> provider);
    }

    private final ScriptedProvider provider;
    private final Interceptor interceptor;
    private final HttpServer server;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(task -> new Thread(task, "scripted-provider"));
    private final Cancellation closing = new Cancellation();

    private ScriptedServer(ScriptedProvider provider, Interceptor interceptor, HttpServer server) {
        this.provider = provider;
        this.interceptor = interceptor;
        this.server = server;
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    /**
     * Serves until it is closed.
     *
     * @param port 0 takes any free one
     * @throws FreyaException if the port is taken or is not one
     */
    public static ScriptedServer start(ScriptedProvider provider, int port) {
        return start(provider, port, (method, path, body, response) -> response.get());
    }

    /** The same, with each exchange passed through the interceptor. */
    public static ScriptedServer start(ScriptedProvider provider, int port, Interceptor interceptor) {
        // The JDK's only switch for TCP_NODELAY. Without it, small events wait up to 40 ms for an ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            var address = new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port);
            return new ScriptedServer(provider, interceptor, HttpServer.create(address, BACKLOG));
        } catch (IOException | IllegalArgumentException e) {
            throw new FreyaException("cannot listen on " + HOST + ":" + port + ": " + e.getMessage(), e);
        }
    }

    /** For an OpenAI client, such as {@code http://127.0.0.1:8080/v1}. */
    public String baseUrl() {
        return model().endpoint().baseUrl();
    }

    /** The provider's model as now set, at this server's address. */
    public Model model() {
        return model(Endpoint.Protocol.OPENAI);
    }

    /** The same model, for a client of that protocol. */
    public Model model(Endpoint.Protocol protocol) {
        return provider.model(protocol, origin());
    }

    /** Ends every stream, stalled ones too, and frees the port. */
    @Override
    public void close() {
        server.stop(0);
        closing.cancel();
        threads.shutdown();
    }

    /** Such as {@code http://127.0.0.1:8080}. */
    public String origin() {
        return "http://" + HOST + ":" + server.getAddress().getPort();
    }

    /** After an exception the exchange stays open, so that the JDK drops the connection and does not end the body. */
    private void handle(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(ScriptedProvider.MAX_REQUEST_BYTES + 1);
        // A client that is still sending would get a reset in place of the refusal.
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        try (var response = interceptor.intercept(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getPath(),
                body,
                () -> new FaultyResponse(respond(exchange, body), Sleeper.system(), closing))) {
            response.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(response.status(), 0);
            OutputStream out = exchange.getResponseBody();
            out.flush();
            for (byte[] chunk = response.read(LONGEST_STALL); chunk.length > 0; chunk = response.read(LONGEST_STALL)) {
                out.write(chunk);
                out.flush();
            }
            exchange.close();
        } catch (CancelledException e) {
            throw new IOException("the server is closing", e);
        }
    }

    private PlannedResponse respond(HttpExchange exchange, byte[] body) {
        String path = exchange.getRequestURI().getPath();
        var headers = new HashMap<String, String>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        WireProtocol wire = WireProtocols.at(path, headers);
        Optional<String> foreign = SameOriginCheck.refusal(exchange.getRequestHeaders(), path);
        if (foreign.isPresent()) {
            return PlannedResponse.error(new Refusal(403, "forbidden", foreign.get()), wire, Faults.NONE);
        }
        try {
            return provider.respond(exchange.getRequestMethod(), origin(), exchange.getRequestURI(), headers, body);
        } catch (RuntimeException e) {
            return PlannedResponse.error(
                    new Refusal(500, "server_error", "The script failed: " + e), wire, Faults.NONE);
        }
    }
}
