package freyalab.benchmarks.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.Cancellation;
import freyalab.support.ShortLivedThreads;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;

/**
 * Answers every request on a loopback port with the same bytes. Each piece is an HTTP chunk of its own, as a vendor's
 * events are, but all are laid out beforehand: the JDK's server would spend more on a chunk than a client does.
 */
public final class CannedServer implements AutoCloseable {
    /** What follows the pieces. */
    public enum Then {
        CLOSE,
        STALL,
        PING
    }

    private static final String HOST = "127.0.0.1";
    private static final String LENGTH_HEADER = "content-length:";
    private static final int PING_MILLIS = 200;

    private final ServerSocket port = new ServerSocket(0, 0, InetAddress.getAllByName(HOST)[0]);
    private final Executor threads = ShortLivedThreads.named("canned-server");
    private final Cancellation closing = new Cancellation();
    private final byte[] response;
    private final Then then;

    public CannedServer(String contentType, List<byte[]> pieces, Then then) throws IOException {
        var bytes = new ByteArrayOutputStream();
        String head = "HTTP/1.1 200 OK\r\nContent-Type: " + contentType + "\r\nTransfer-Encoding: chunked\r\n\r\n";
        bytes.write(head.getBytes(UTF_8));
        for (byte[] piece : pieces) {
            bytes.write(chunk(piece));
        }
        this.response = bytes.toByteArray();
        this.then = then;
        threads.execute(this::acceptUntilClosed);
    }

    public static CannedServer serving(Sample sample) throws IOException {
        return new CannedServer("text/event-stream", sample.events(), Then.CLOSE);
    }

    public String baseUrl() {
        return "http://" + HOST + ":" + port.getLocalPort() + "/v1";
    }

    @Override
    public void close() throws IOException {
        closing.cancel();
        port.close();
    }

    private void acceptUntilClosed() {
        try {
            while (true) {
                Socket connection = port.accept();
                threads.execute(() -> serve(connection));
            }
        } catch (IOException closed) {
            // That is how close() ends this loop.
        }
    }

    private void serve(Socket connection) {
        try (connection;
                var registration = closing.onCancel(Thread.currentThread()::interrupt)) {
            connection.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(connection.getInputStream(), ISO_8859_1));
            while (skipRequest(in)) {
                respond(connection.getOutputStream());
            }
        } catch (IOException | InterruptedException ended) {
            // The client has left, or the server is closing.
        }
    }

    private static boolean skipRequest(BufferedReader in) throws IOException {
        long length = 0;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (line.isEmpty()) {
                return in.skip(length) == length;
            }
            if (line.toLowerCase(Locale.ROOT).startsWith(LENGTH_HEADER)) {
                length = Long.parseLong(line.substring(LENGTH_HEADER.length()).strip());
            }
        }
        return false;
    }

    private void respond(OutputStream out) throws IOException, InterruptedException {
        out.write(response);
        while (then != Then.CLOSE) {
            Thread.sleep(PING_MILLIS);
            if (then == Then.PING) {
                out.write(chunk(": ping\n\n".getBytes(UTF_8)));
            }
        }
        out.write(chunk(new byte[0]));
    }

    private static byte[] chunk(byte[] piece) {
        return (Integer.toHexString(piece.length) + "\r\n" + new String(piece, ISO_8859_1) + "\r\n")
                .getBytes(ISO_8859_1);
    }
}
