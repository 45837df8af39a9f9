package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.UnixOperatingSystemMXBean;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.message.Reply;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The transport against a bare socket, where the test sees when the client hangs up. */
@Timeout(120)
class HttpTransportIT {
    private static final String HEAD = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

    private final ServerSocket server = new ServerSocket(0, 256, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final Cancellation cancellation = new Cancellation();

    HttpTransportIT() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        cancellation.cancel();
        callers.shutdown();
        server.close();
    }

    private Future<Reply> call(int timeout, ReplyListener listener) {
        return call(server.getLocalPort(), timeout, listener);
    }

    private Future<Reply> call(int port, int timeout, ReplyListener listener) {
        var endpoint = Endpoint.at(Endpoint.Protocol.OPENAI, "http://127.0.0.1:" + port, Map.of());
        var model = new Model(endpoint, "m", Map.of("timeout", timeout));
        return callers.submit(() -> FakeServer.client(new HttpTransport(), Clock.systemUTC()).stream(
                model, FakeServer.HELLO, listener, cancellation));
    }

    private static String chunk(String... data) {
        String events = FakeServer.sse(data);
        return Integer.toHexString(events.length()) + "\r\n" + events + "\r\n";
    }

    /** Reads a request up to the end of its list of messages, and starts the answer. */
    private Socket answer(String start) throws IOException {
        Socket socket = server.accept();
        socket.setSoTimeout(60_000);
        var request = new StringBuilder();
        while (request.indexOf("]}") < 0) {
            int next = socket.getInputStream().read();
            assertThat(next).isNotNegative();
            request.append((char) next);
        }
        socket.getOutputStream().write(start.getBytes(UTF_8));
        return socket;
    }

    private static void awaitHangUp(Socket socket) throws IOException {
        try (socket) {
            assertThat(socket.getInputStream().transferTo(OutputStream.nullOutputStream()))
                    .isZero();
        } catch (SocketException e) {
            // A client that hangs up before it has read everything sends a TCP reset.
            assertThat(e).hasMessage("Connection reset");
        }
    }

    private static ModelException failureOf(Future<Reply> call) {
        return (ModelException) assertThrows(Exception.class, call::get).getCause();
    }

    @Test
    void aRefusedConnectionIsOneLine() throws IOException {
        // Bound and not listening, so it refuses and no other test can take the port.
        try (var socket = new Socket()) {
            socket.bind(new InetSocketAddress(server.getInetAddress(), 0));
            assertThat(failureOf(call(socket.getLocalPort(), 60_000, ReplyListener.NONE)))
                    .hasMessageContaining("refused the connection")
                    .returns(ErrorKind.UNAVAILABLE, ModelException::kind);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", HEAD})
    void silenceBeforeOrAfterTheHeadersTimesOutAndHangsUp(String start) throws IOException {
        Future<Reply> call = call(3000, ReplyListener.NONE);
        awaitHangUp(answer(start));
        assertThat(failureOf(call).kind()).isEqualTo(ErrorKind.TIMEOUT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", HEAD})
    void cancellingEndsAWaitAndHangsUp(String start) throws IOException {
        Future<Reply> call = call(600_000, ReplyListener.NONE);
        Socket socket = answer(start);
        cancellation.cancel();
        awaitHangUp(socket);
        assertThatThrownBy(call::get).hasCauseInstanceOf(CancelledException.class);
    }

    @Test
    void aConnectionClosedEarlyIsTruncated() throws IOException {
        Future<Reply> call = call(60_000, ReplyListener.NONE);
        answer(HEAD + chunk(FakeServer.says("a"))).close();
        assertThat(failureOf(call).kind()).isEqualTo(ErrorKind.TRUNCATED);
    }

    @Test
    void aConnectionClosedAbruptlyAfterTheFinishLosesNothing() throws Exception {
        for (int i = 0; i < 200; i++) {
            Future<Reply> call = call(60_000, ReplyListener.NONE);
            answer(HEAD + chunk(FakeServer.says("a")).repeat(i) + chunk(FakeServer.STOP))
                    .close();
            assertThat(call.get().message().content()).hasSize(i);
        }
    }

    @Test
    void twoHundredStreamsAtOnceLeaveNoThreadsOrDescriptors() throws Exception {
        Future<Reply> warmUp = call(60_000, ReplyListener.NONE);
        awaitHangUp(answer(HEAD + chunk("[DONE]")));
        warmUp.get();
        long descriptors = openDescriptors();

        var calls = new ArrayList<Future<Reply>>();
        var sockets = new ArrayList<Socket>();
        for (int i = 0; i < 200; i++) {
            calls.add(call(600_000, ReplyListener.NONE));
            sockets.add(answer(HEAD + chunk(FakeServer.says("stream " + i))));
        }
        for (int i = 0; i < 200; i++) {
            // Half of them end properly and may be pooled; the rest are left hanging after [DONE].
            String end = chunk("[DONE]") + (i % 2 == 0 ? "0\r\n\r\n" : "");
            sockets.get(i).getOutputStream().write(end.getBytes(UTF_8));
        }
        for (int i = 0; i < 200; i++) {
            assertThat(calls.get(i).get().message().content()).isEqualTo("stream " + i);
            awaitHangUp(sockets.get(i));
        }
        for (Thread thread : List.copyOf(Thread.getAllStackTraces().keySet())) {
            if (thread.getName().equals("freya-http")) {
                TimeUnit.SECONDS.timedJoin(thread, 60);
                assertThat(thread.isAlive()).isFalse();
            }
        }
        assertThat(openDescriptors()).isLessThan(descriptors + 5);
    }

    private static long openDescriptors() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }
}
