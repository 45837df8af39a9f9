package freyalab.ch08.wire;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.zip.GZIPOutputStream;

/** Stands in for nginx where there is none, and imitates the two places in which it holds bytes back. */
public final class BuiltInProxy {
    private static final int BUFFER_BYTES = 4096;

    private BuiltInProxy() {}

    public static Server start(ProxySetup setup, Server upstream) throws IOException {
        return Loopback.serve(exchange -> {
            try (exchange) {
                relay(setup, Loopback.connect(upstream.port()), exchange);
            }
        });
    }

    private static void relay(ProxySetup setup, HttpURLConnection upstream, HttpExchange exchange) throws IOException {
        boolean buffering = !"no".equalsIgnoreCase(upstream.getHeaderField("X-Accel-Buffering"));
        // Without chunked transfer, nginx passes a buffer on only when it is full.
        boolean fillsBuffer = buffering && setup == ProxySetup.HTTP_1_0;
        boolean gzip = setup == ProxySetup.GZIP;
        if (gzip) {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        exchange.sendResponseHeaders(200, 0);
        // A compressor keeps its input until it has enough, unless it is told to flush.
        try (InputStream in = upstream.getInputStream();
                OutputStream out = gzip
                        ? new GZIPOutputStream(exchange.getResponseBody(), /* syncFlush= */ !buffering)
                        : exchange.getResponseBody()) {
            byte[] buffer = new byte[BUFFER_BYTES];
            int length;
            while ((length = fillsBuffer ? in.readNBytes(buffer, 0, BUFFER_BYTES) : in.read(buffer)) > 0) {
                out.write(buffer, 0, length);
                out.flush();
            }
        }
    }
}
