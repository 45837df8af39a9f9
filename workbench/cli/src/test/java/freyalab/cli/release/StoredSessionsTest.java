package freyalab.cli.release;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.session.FileStorage;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release knew nothing of Anthropic's protocol. Its sessions go on with it all the same. */
class StoredSessionsTest {
    /** A turn by Gemini and one by OpenRouter, in the release's format, which does not say who signed. */
    private static final String SIGNED_TURNS = """
            {"type":"message","role":"user","content":"Read notes.txt"}
            {"type":"message","role":"assistant","content":"","toolCalls":[{"id":"functions.read_file:0","name":"read_file","arguments":"{}","signature":"c2ln"}]}
            {"type":"message","role":"tool","content":"","callId":"functions.read_file:0","name":"read_file"}
            {"type":"message","role":"assistant","content":"It is empty.","signature":"dGV4dA=="}
            {"type":"message","role":"user","content":"Thanks"}
            {"type":"message","role":"assistant","content":"Gladly.","reasoning":"Polite.","signature":"[{\\"type\\":\\"reasoning.text\\",\\"signature\\":\\"eA==\\"}]"}
            """;

    private Path home;
    private Path sessions;

    @BeforeEach
    void copyTheHome(@TempDir Path temp) throws IOException {
        home = Release.copy("home", temp);
        sessions = home.resolve("data/sessions");
    }

    @Test
    void everySessionOpensWholeAndGoesOnWithAnthropic() throws IOException {
        List<String> ids = new FileStorage(sessions).ids();
        assertThat(ids).isNotEmpty();
        for (String id : ids) {
            assertGoesOn(id);
        }
    }

    @Test
    void soDoesOneWithTheSignaturesOfOtherVendors() throws IOException {
        Files.writeString(sessions.resolve("trip.jsonl"), SIGNED_TURNS, APPEND);
        assertGoesOn("trip");
    }

    private void assertGoesOn(String id) throws IOException {
        Path file = sessions.resolve(id + ".jsonl");
        String before = Files.readString(file);
        List<String> stored = before.lines()
                .map(Json.MAPPER::readTree)
                .filter(line -> line.has("role"))
                .map(line -> line.path("content").asString())
                .toList();
        var provider = new ScriptedProvider(new DemoModel()).recording();
        Model claude = provider.model(Endpoint.Protocol.ANTHROPIC);
        var settings = new HashMap<>(claude.settings());
        settings.put(ModelOptions.THINKING_BUDGET, 1024);
        Parts parts = Parts.defaults()
                .withTransport(provider)
                .withStorage(new FileStorage(sessions))
                .withBackgroundExecutor(Runnable::run);

        try (var freya = Freya.using(new Model(claude.endpoint(), claude.id(), settings))
                        .parts(parts)
                        .workspace(home.resolve("workspace"))
                        .build();
                var session = freya.sessions().open(id)) {
            assertThat(session.transcript()).map(Message::content).isEqualTo(stored);
            List<String> results = results(session.history().messages());

            assertThat(freya.agent()
                            .run(session, "Read notes.txt", UserPipe.NONE)
                            .text())
                    .contains("High tide is at six");
            assertThat(results(provider.requests().get(0).messages()))
                    .isNotEmpty()
                    .hasSameSizeAs(results);
            assertThat(freya.agent()
                            .run(session, "What is my name?", UserPipe.NONE)
                            .text())
                    .contains("Your name is Freya");
        }
        assertThat(provider.refusals()).isEmpty();
        assertThat(provider.probes()).isEmpty();
        assertThat(file).content().startsWith(before);
    }

    private static List<String> results(List<Message> messages) {
        return messages.stream()
                .filter(ToolMessage.class::isInstance)
                .map(Message::content)
                .toList();
    }
}
