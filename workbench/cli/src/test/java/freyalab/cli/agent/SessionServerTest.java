package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Model;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** A session stays with its server until the user names another. Both servers are on loopback. */
class SessionServerTest extends InTestHome {
    private final ScriptedProvider local = ScriptedProvider.demo().recording();
    private final ScriptedProvider cloud = ScriptedProvider.demo().recording();
    private ScriptedServer localServer;
    private ScriptedServer cloudServer;

    @BeforeEach
    void aCloudModelInTheChain() throws IOException {
        localServer = ScriptedServer.start(local, 0);
        cloudServer = ScriptedServer.start(cloud, 0);
        providers(provider("cloud", cloudServer));
        write("config/freya.json", """
                {"models": {"default": [{"provider": "cloud", "model": "m"}]}}""");
    }

    @AfterEach
    void stop() {
        localServer.close();
        cloudServer.close();
    }

    private static String provider(String id, ScriptedServer server) {
        return """
                {"id": "%s", "baseURL": "%s", "models": [{"id": "m"}]}""".formatted(id, server.baseUrl());
    }

    private static void providers(String... entries) throws IOException {
        write("config/providers.json", "[" + String.join(",", entries) + "]");
    }

    private void beginOnTheLocalServer() {
        piping("My name is Freya\n", "chat", "--base-url", localServer.baseUrl(), "--model", "m", "--session", "s");
    }

    private static Run goOn() {
        return lab("ask", "--retries", "0", "--session", "s", "Who am I?");
    }

    private static void storedByTheRelease(String model) throws IOException {
        write("data/sessions/s.jsonl", """
                {"type":"session","version":1}
                {"type":"state","model":"%s","usage":{"prompt":0,"completion":0,"cached":0},"cost":0.0,"archived":false}
                {"type":"message","role":"user","content":"My name is Freya"}
                {"type":"message","role":"assistant","content":"Hello"}
                """.formatted(model));
    }

    @Test
    void aServerThatAFlagNamedIsAskedAgainWithNoFlag() {
        beginOnTheLocalServer();

        assertThat(goOn().out()).contains("Your name is Freya.");
        assertThat(local.requests()).hasSize(2);
        local.faults(new Fault.Status(503));
        assertThat(goOn().exit()).isEqualTo(1);
        assertThat(cloud.requests()).isEmpty();
        assertThat(HOME.root().resolve("data/sessions/s.jsonl")).content().doesNotContain("key-for-tests");
    }

    @Test
    void aNewSessionInALocalChatStaysLocal() {
        beginOnTheLocalServer();

        piping("/new\nhello\n", "chat", "--session", "s");

        assertThat(local.requests()).hasSize(2);
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void namingTheSameServerAgainKeepsTheModel() {
        beginOnTheLocalServer();

        Run run = piping("/model\n", "chat", "--session", "s", "--base-url", localServer.baseUrl());

        assertThat(run.out()).contains("127.0.0.1:m").doesNotContain("default");
    }

    @Test
    void namingTheSameServerAgainKeepsTheProtocol() {
        String root = localServer.baseUrl().replaceFirst("/v1$", "");
        lab("ask", "--type", "anthropic", "--base-url", root, "--model", "m", "--session", "s", "My name is Freya");

        // In OpenAI's protocol, this URL would lack its /v1.
        assertThat(lab("ask", "--session", "s", "--base-url", root, "Who am I?").out())
                .contains("Your name is Freya.");
        assertThat(lab("ask", "--session", "s", "--base-url", root, "--model", "n", "Who am I?")
                        .out())
                .contains("Your name is Freya.");
    }

    @Test
    void theGeneralKeyGoesToTheSessionsServerOrToTheChainsButNeverToBoth() {
        beginOnTheLocalServer();

        assertThat(keysWith("key-for-tests")).containsExactly("cloud:m ", "127.0.0.1:m key-for-tests");
        assertThat(keysWith("another")).containsExactly("cloud:m another", "127.0.0.1:m ");
    }

    private static String[] keysWith(String generalKey) {
        var env = Map.of("FREYA_LAB_HOME", HOME.root().toString(), "FREYA_API_KEY", generalKey);
        return CommandLine.populateCommand(new AgentOptions(), "--session", "s").resolve(env).config().models().stream()
                .map((Model model) -> model.key() + " " + model.endpoint().apiKey())
                .toArray(String[]::new);
    }

    @Test
    void aConfiguredModelThatWasNamedHasNoFallbackLater() throws IOException {
        providers(provider("cloud", cloudServer), provider("local", localServer));
        assertThat(lab("ask", "--model", "local/m", "--session", "s", "hello").exit())
                .isZero();

        local.faults(new Fault.Status(503));
        assertThat(goOn().exit()).isEqualTo(1);
        providers(provider("cloud", cloudServer), provider("local", cloudServer));
        assertThat(goOn().err()).contains("stays with local:m at " + localServer.baseUrl(), "--model chain");
        providers(provider("cloud", cloudServer));
        assertThat(goOn().exit()).isEqualTo(2);
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void namingTheChainMovesTheSessionForGood() {
        beginOnTheLocalServer();
        lab("ask", "--model", "chain", "--session", "s", "hello");

        assertThat(goOn().out()).contains("Your name is Freya.");
        assertThat(cloud.requests()).hasSize(2);
    }

    @Test
    void switchingToItInAnotherChatIsRefused() {
        beginOnTheLocalServer();

        assertThat(piping("/new s\n", "chat").err()).contains("stays with 127.0.0.1:m at", "--base-url");
    }

    @Test
    void aScriptedSessionStaysScripted() throws IOException {
        lab("ask", "--model", "scripted", "--session", "s", "My name is Freya");
        assertThat(goOn().out()).contains("Your name is Freya.");

        storedByTheRelease("scripted:scripted");
        assertThat(goOn().out()).contains("Your name is Freya.");
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void aSessionOfTheReleaseHasNoUrlSoItsServerMustBeNamedOnce() throws IOException {
        storedByTheRelease("127.0.0.1:m");

        assertThat(goOn().err()).contains("stays with 127.0.0.1:m", "--base-url");
        beginOnTheLocalServer();
        assertThat(goOn().exit()).isZero();
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void choosingAModelStoresNothingUntilTheFirstPrompt() throws IOException {
        providers(provider("cloud", cloudServer), provider("local", localServer));
        piping("/context\n/model cloud:m\n/new\n", "chat", "--model", "local:m");
        assertThat(lab("sessions", "list", "--json").json()).isEmpty();

        piping("/model local:m\nMy name is Freya\n", "chat", "--session", "s");
        assertThat(goOn().out()).contains("Your name is Freya.");
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void anOptionReachesTheServerAndAWrongOneStopsTheCommand() {
        assertThat(lab("ask", "--option", "temperature=9", "hello").exit()).isEqualTo(2);
        lab("ask", "--base-url", localServer.baseUrl(), "--option", "maxTokens=77", "hello");

        assertThat(local.requests().get(0).parameters()).containsEntry("maxTokens", 77);
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void whatIsPassedOverIsNamedByAskAndByDoctor() throws IOException {
        write("config/freya.json", """
                {"models": {"default": [{"provider": "gone", "model": "x"}, {"model": "m"}]}}""");
        write("config/prompts/system.md", "");
        Run asked = lab("ask", "hello");

        assertThat(asked.exit()).isZero();
        assertThat(asked.err()).containsOnlyOnce("model \"x\" is passed over");
        assertThat(lab("doctor").out()).contains("cloud:m", "model \"x\" is passed over", "no system prompt");
    }
}
