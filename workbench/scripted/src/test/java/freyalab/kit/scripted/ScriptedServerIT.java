package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.message.AssistantMessage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ScriptedServerIT {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Test
    void itListsItsModelAnswersAndRefusesOtherPaths() throws Exception {
        try (var server = ScriptedServer.start(ScriptedProvider.demo(), 0)) {
            assertThat(get(server, "/models").body()).contains("\"id\":\"scripted\"");
            assertThat(get(server, "beta/models").body()).contains("\"name\":\"models/scripted\"");
            assertThat(get(server, "/files").statusCode()).isEqualTo(404);
            assertThat(http.send(chat(server, Call.body(Call.HI)), BodyHandlers.ofString())
                            .body())
                    .contains("[scripted]", "你好", "🙂");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Host: example.com", "Host: localhost\r\nOrigin: http://example.com"})
    void aForeignHostOrOriginGets403(String headers) throws IOException {
        try (var server = ScriptedServer.start(ScriptedProvider.demo(), 0);
                var socket = new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(server.baseUrl()).getPort())) {
            String request = "GET /v1/models HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("\"scripted\"");
        }
    }

    @Test
    void twoHundredStreamsAreOpenAtOnceAndEachGetsItsOwnReply() {
        var allArrived = new Phaser(200);
        var provider = new ScriptedProvider(request -> {
            allArrived.arriveAndAwaitAdvance();
            return new AssistantMessage(request.messages().get(0).content());
        });
        try (var server = ScriptedServer.start(provider, 0)) {
            var replies = IntStream.range(0, 200)
                    .mapToObj(i -> chat(server, Call.body(Call.STREAM.replace("hi", "n" + i))))
                    .map(request -> http.sendAsync(request, BodyHandlers.ofString()))
                    .toList();
            for (int i = 0; i < 200; i++) {
                assertThat(replies.get(i).join().body()).contains("\"n" + i + "\"", "[DONE]");
            }
        }
    }

    @Test
    void aRequestOverTheLimitGets413() throws Exception {
        try (var server = ScriptedServer.start(ScriptedProvider.demo(), 0)) {
            String huge = " ".repeat(ScriptedProvider.MAX_REQUEST_BYTES + 100_000);
            assertThat(http.send(chat(server, huge), BodyHandlers.ofString()).statusCode())
                    .isEqualTo(413);
        }
    }

    @Test
    void aScriptThatThrowsGets500WithTheCause() throws Exception {
        Script broken = request -> {
            throw new IllegalStateException("no tide");
        };
        try (var server = ScriptedServer.start(new ScriptedProvider(broken), 0)) {
            var response = http.send(chat(server, Call.body(Call.HI)), BodyHandlers.ofString());
            assertThat(response.statusCode() + response.body())
                    .startsWith("500")
                    .contains("no tide");
        }
    }

    @Test
    void closingEndsAStalledStream() throws Exception {
        var server = ScriptedServer.start(ScriptedProvider.demo().faults(new Fault.Stall(5)), 0);
        try (InputStream body = http.send(chat(server, Call.body(Call.STREAM)), BodyHandlers.ofInputStream())
                .body()) {
            assertThat(new String(body.readNBytes(5), UTF_8)).isEqualTo("data:");
            server.close();
            assertThatThrownBy(body::readAllBytes).isInstanceOf(IOException.class);
        }
    }

    @Test
    void aDroppedConnectionIsNotTheEndOfABody() {
        var dropped = new Fault.Unfinished(2, Fault.Unfinished.Ending.DROPPED);
        try (var server = ScriptedServer.start(ScriptedProvider.demo().faults(dropped), 0)) {
            assertThatThrownBy(() -> http.send(chat(server, Call.body(Call.STREAM)), BodyHandlers.ofString()))
                    .isInstanceOf(IOException.class);
        }
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        try (var server = ScriptedServer.start(ScriptedProvider.demo(), 0)) {
            int port = URI.create(server.baseUrl()).getPort();
            assertThatThrownBy(() -> ScriptedServer.start(ScriptedProvider.demo(), port))
                    .isInstanceOf(FreyaException.class)
                    .hasMessageContaining(":" + port);
        }
    }

    private HttpResponse<String> get(ScriptedServer server, String path) throws Exception {
        return http.send(
                HttpRequest.newBuilder(URI.create(server.baseUrl() + path)).build(), BodyHandlers.ofString());
    }

    private static HttpRequest chat(ScriptedServer server, String body) {
        return HttpRequest.newBuilder(URI.create(server.baseUrl() + "/chat/completions"))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
    }
}
