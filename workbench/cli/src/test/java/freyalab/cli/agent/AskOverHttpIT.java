package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.Main;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.UserMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AskOverHttpIT extends InTestHome {
    private final ScriptedProvider provider = new ScriptedProvider(new DemoModel()).recording();
    private final ScriptedServer server = ScriptedServer.start(provider, 0);

    @AfterEach
    void stop() {
        server.close();
    }

    private static void assertOneClearLine(String baseUrl, String timeout, String words) {
        Run run = lab("ask", "--base-url", baseUrl, "--retries", "0", "--timeout", timeout, "hello");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(words).doesNotContain("key-for-tests");
    }

    @Test
    void aRefusedConnectionIsOneClearLine() throws IOException {
        // Bound and not listening, so the port is ours and refuses.
        try (var socket = new Socket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            assertOneClearLine("http://127.0.0.1:" + socket.getLocalPort() + "/v1", "60", "refused the connection");
        }
    }

    @Test
    void aWrongKeyIsOneClearLine() {
        provider.faults(new Fault.Status(401));
        assertOneClearLine(server.baseUrl(), "60", "check the key in FREYA_API_KEY");
    }

    @Test
    void aWrongBaseUrlIsOneClearLine() {
        assertOneClearLine(server.baseUrl() + "/v2", "60", "check the base URL");
    }

    @Test
    void aStalledStreamIsOneClearLine() {
        provider.faults(new Fault.Stall(10));
        assertOneClearLine(server.baseUrl(), "0.3", "timed out after 0.3 s of silence");
    }

    @Test
    void aServerThatIsNamedGetsThePictureItself() throws IOException {
        provider.accepting("image");

        lab(
                "ask",
                "--base-url",
                server.baseUrl(),
                "--attach",
                write("sea.jpg", "pixels").toString(),
                "hello");

        var sent = (UserMessage) provider.requests().get(0).messages().get(1);
        assertThat(sent.attachments()).singleElement().satisfies(file -> {
            assertThat(file.mediaType()).isEqualTo("image/jpeg");
            assertThat(file.base64()).isEqualTo("cGl4ZWxz");
        });
    }

    private void configureTwoModels() throws IOException {
        write("config/providers.json", """
                [{"id": "p", "baseURL": "%s", "models": [{"id": "one"}, {"id": "two", "outputPrice": 1000}]}]""".formatted(server.baseUrl()));
        write("config/freya.json", """
                {"models": {"default": [{"provider": "p", "model": "one"}, {"provider": "p", "model": "two"}]},
                 "log": {"llm": true}}""");
    }

    @Test
    void retriesAndFailoversAreToldOnStderrAndLoggedWithoutTheKey() throws IOException {
        configureTwoModels();
        provider.failNext(Fault.Status.rateLimit(Duration.ofMillis(1)), new Fault.Status(503));

        Run run = lab("ask", "--json", "--retries", "1", "hello key-for-tests");

        assertThat(run.err()).containsSubsequence("p:one failed (rate_limit); retrying", "falling back to p:two");
        assertThat(run.last().get("cost").asDouble()).isPositive();
        try (var logs = Files.list(HOME.root().resolve("data/logs"))) {
            assertThat(logs.findFirst().orElseThrow()).content().hasLineCount(3).doesNotContain("key-for-tests");
        }
    }

    @Test
    void aSessionKeepsItsModelUntilAFlagNamesAnother() throws IOException {
        configureTwoModels();

        piping("/model two\n", "chat", "--session", "s");

        assertThat(lab("ask", "--json", "--session", "s", "hello")
                        .last()
                        .get("cost")
                        .asDouble())
                .isPositive();
        assertThat(lab("ask", "--json", "--session", "s", "--model", "one", "hello")
                        .last()
                        .get("cost")
                        .asDouble())
                .isZero();
    }

    private static Process child(String... args) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @Test
    void aSignalKeepsThePartialAnswerAndEndsJsonWithAborted() throws Exception {
        provider.failNext(new Fault.Stall(5000));
        Process ask = child("ask", "--json", "--session", "s", "--base-url", server.baseUrl(), "hello");
        try (BufferedReader out = ask.inputReader(UTF_8)) {
            String first = out.readLine();
            // SIGTERM takes the same path as SIGINT, which a build that runs in the background has told its children to
            // ignore.
            ask.toHandle().destroy();
            var run = new Run(0, first + "\n" + out.lines().collect(Collectors.joining("\n")), "");

            assertThat(ask.waitFor()).isEqualTo(128 + 15);
            assertThat(run.last().get("finish").asString()).isEqualTo("aborted");
            assertThat(messages("s").at("/1/content").asString()).isNotEmpty().isEqualTo(run.text());
        } finally {
            ask.destroyForcibly();
        }
        assertThat(lab("ask", "--session", "s", "--base-url", server.baseUrl(), "hello")
                        .exit())
                .isZero();
    }

    @Test
    void theProviderCommandPrintsAUrlThatAnswers() throws Exception {
        Process standalone = child("provider");
        try (BufferedReader out = standalone.inputReader(UTF_8)) {
            assertThat(lab("ask", "--base-url", out.readLine(), "hello").out()).startsWith("[scripted] Hello!");
        } finally {
            standalone.destroyForcibly().waitFor();
        }
    }
}
