package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.scripted.ScriptedProvider;
import freyalab.support.Cancellation;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/**
 * The demo model, for a proxy to reach under a name that no DNS knows. tinyproxy maps a name only to an "upstream", to
 * which it passes a CONNECT on. So this server accepts a CONNECT too, and then speaks TLS.
 */
final class HiddenServer implements AutoCloseable {
    /** The line and the headers of each request, in lower case. */
    final List<String> heads = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, loopback());
    private final ScriptedProvider model = ScriptedProvider.demo();
    private final SSLContext tls;

    HiddenServer(SSLContext tls) throws IOException {
        this.tls = tls;
        var thread = new Thread(this::serve, "hidden-server");
        thread.setDaemon(true);
        thread.start();
    }

    static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    int port() {
        return listener.getLocalPort();
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
                answer(socket);
            } catch (IOException hungUp) {
                // A client that refuses the certificate hangs up, and the next one must still be served.
            }
        }
    }

    private void answer(Socket socket) throws IOException {
        String head = readHead(socket.getInputStream());
        heads.add(head);
        OutputStream out = socket.getOutputStream();
        if (head.startsWith("connect ")) {
            out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
            try (var secure = (SSLSocket) tls.getSocketFactory().createSocket(socket, null, true)) {
                answer(secure);
            }
        } else if (head.startsWith("post ")) {
            int length = Integer.parseInt(head.replaceFirst("(?s).*content-length: (\\d+).*", "$1"));
            reply(socket.getInputStream().readNBytes(length), out);
        } else {
            out.write("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".getBytes(ISO_8859_1));
        }
    }

    private void reply(byte[] request, OutputStream out) throws IOException {
        var uri = URI.create("http://127.0.0.1/v1/chat/completions");
        Duration timeout = Duration.ofMinutes(1);
        try (var response = model.post(uri, Map.of(), request, timeout, new Cancellation())) {
            out.write(("HTTP/1.1 " + response.status() + " OK\r\nConnection: close\r\n\r\n").getBytes(ISO_8859_1));
            for (byte[] bytes = response.read(timeout); bytes.length > 0; bytes = response.read(timeout)) {
                out.write(bytes);
            }
        }
    }

    private static String readHead(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString().toLowerCase(Locale.ROOT);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
