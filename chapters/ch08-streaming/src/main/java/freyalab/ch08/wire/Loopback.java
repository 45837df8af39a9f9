package freyalab.ch08.wire;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;

/** HTTP that never leaves this machine. */
final class Loopback {
    static final String HOST = "127.0.0.1";
    private static final int TIMEOUT_MILLIS = 120_000;

    private Loopback() {}

    static Server serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        return new Server(server.getAddress().getPort(), () -> server.stop(0));
    }

    static HttpURLConnection connect(int port) throws IOException {
        var connection = (HttpURLConnection)
                URI.create("http://" + HOST + ":" + port + "/").toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        return connection;
    }
}
