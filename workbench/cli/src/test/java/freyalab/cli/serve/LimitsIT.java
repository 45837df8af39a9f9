package freyalab.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.cli.agent.AgentOptions;
import freyalab.kit.agent.Home;
import freyalab.kit.work.Work;
import freyalab.message.UserMessage;
import freyalab.session.SessionStore;
import java.io.IOException;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LimitsIT extends ServerFixture {
    private static final Duration BRIEF = Duration.ofSeconds(2);
    private static final Duration VERY_BRIEF = Duration.ofMillis(50);

    @Test
    void badRequestsAreRefusedWithTheirCause() throws IOException {
        serve(Limits.DEFAULTS);
        String message = "POST /api/message?session=a";
        String hello = "{\"text\": \"Hello\"}";
        assertRefused(403, "Host", browser.call("GET /", "", "Host: example.com"));
        assertRefused(403, "Origin", browser.call(message, hello, "Origin: http://example.com"));
        assertRefused(415, "application/json", browser.call(message, hello, "Content-Type: text/plain"));
        assertRefused(413, "256 KiB", browser.say("a", "x".repeat(4 << 20)));
        assertRefused(400, "not valid JSON", browser.call(message, "{"));
        assertRefused(400, "not empty", browser.say("a", " "));
        assertRefused(400, "control character", browser.say("a%00", "Hello"));
        assertRefused(400, "no fault", browser.call("PUT /api/switches", "{\"faults\": [{}]}"));
        assertRefused(400, "./lab start", browser.call("PUT /api/switches", "{\"parts\": {\"safe-cut\": \"mine\"}}"));
        assertRefused(404, "nothing at", browser.call("GET /../templates/README.md", ""));
        assertRefused(405, "no route", browser.call("DELETE /api/sessions", ""));
        assertThat(browser.call("GET /api/sessions", "").json().path("sessions"))
                .isEmpty();
    }

    private static void assertRefused(int status, String cause, Browser.Answer answer) {
        assertThat(answer.body()).contains(cause);
        assertThat(answer.status()).isEqualTo(status);
    }

    @Test
    void aPortInUseIsNamed() {
        serve(Limits.DEFAULTS);
        int port = browser.server().getPort();
        var setup = new AgentOptions().resolve(Map.of("FREYA_LAB_HOME", home.toString()));
        var work = new Work(home);
        assertThatThrownBy(() ->
                        new InspectorServer(setup, Optional.empty(), work, Optional.empty(), port, Limits.DEFAULTS))
                .hasMessageContainingAll("127.0.0.1:" + port, "--port");
    }

    @Test
    void aReaderThatStopsReadingIsDropped() throws Exception {
        // More than the sockets' buffers hold, so the server's write blocks.
        try (var session = new SessionStore(new Home(home).sessions()).open("long")) {
            session.append(new UserMessage("x".repeat(12 << 20)));
        }
        serve(new Limits(BRIEF, NEVER, NEVER, NEVER, NEVER, NEVER, 9, 1));
        try (var stuck = browser.follow("chat", "long")) {
            assertThat(stuck.status).isEqualTo(200);
            assertThat(Eventually.holds(this::acceptsAReader)).isTrue();
        }
    }

    @Test
    void aClosedTabFreesItsStream() throws Exception {
        serve(new Limits(NEVER, VERY_BRIEF, NEVER, NEVER, NEVER, NEVER, 9, 1));
        try (var tab = browser.follow("chat", "a")) {
            tab.next("reset");
            assertThat(acceptsAReader()).isFalse();
        }
        assertThat(Eventually.holds(this::acceptsAReader)).isTrue();
    }

    @Test
    void aQuietStreamEndsAtItsTimeLimit() throws IOException {
        serve(new Limits(NEVER, VERY_BRIEF, VERY_BRIEF, NEVER, NEVER, NEVER, 9, 1));
        assertThat(browser.call("GET /api/chat?session=a", "").body()).contains("reset");
    }

    private boolean acceptsAReader() throws IOException {
        try (var reader = browser.follow("chat", "b")) {
            return reader.status == 200;
        }
    }

    @Test
    void aRequestThatNeverArrivesIsDropped() throws IOException {
        assertDroppedAfter("GET / HT");
    }

    @Test
    void aBodyThatNeverArrivesIsDropped() throws IOException {
        String headers = "POST /api/stop HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
        assertDroppedAfter(headers + "Content-Length: 2\r\n\r\n{");
    }

    private void assertDroppedAfter(String sent) throws IOException {
        serve(new Limits(VERY_BRIEF, NEVER, NEVER, NEVER, NEVER, NEVER, 9, 9));
        try (var socket = browser.connect()) {
            socket.getOutputStream().write(sent.getBytes(StandardCharsets.UTF_8));
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        } catch (SocketException e) {
            // On a busy machine the time runs out before the server has read anything, and then it sends a TCP reset.
            assertThat(e).hasMessage("Connection reset");
        }
    }

    @Test
    void aTurnThatNobodyWatchesIsStoppedAndItsSessionIsEvicted() throws Exception {
        Path notes = workspaceFile("notes.txt", "kept");
        serve(new Limits(NEVER, VERY_BRIEF, NEVER, BRIEF, NEVER, NEVER, 1, 9));
        try (var tab = browser.follow("chat", "a")) {
            browser.say("a", "Delete notes.txt");
            tab.next("approval");
            assertThat(acceptsAReader()).isFalse();
        }
        assertThat(Eventually.holds(this::acceptsAReader)).isTrue();
        assertThat(notes).exists();
    }

    @Test
    void anApprovalRequestWithNoAnswerIsDenied() throws IOException {
        Path notes = workspaceFile("notes.txt", "kept");
        serve(new Limits(NEVER, NEVER, NEVER, NEVER, VERY_BRIEF, NEVER, 9, 9));
        try (var tab = browser.follow("chat", "a")) {
            browser.say("a", "Delete notes.txt");
            assertThat(tab.until("done").toString()).contains("denied");
        }
        assertThat(notes).exists();
    }
}
