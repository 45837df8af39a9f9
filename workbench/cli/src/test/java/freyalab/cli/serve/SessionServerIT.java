package freyalab.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class SessionServerIT extends ServerFixture {
    @Test
    void aSessionFromAnotherServerGoesOnThereOrNotAtAll() throws IOException {
        ScriptedProvider cloud = ScriptedProvider.demo().recording();
        try (var localServer = ScriptedServer.start(ScriptedProvider.demo(), 0);
                var cloudServer = ScriptedServer.start(cloud, 0)) {
            Files.writeString(Files.createDirectory(home.resolve("config")).resolve("providers.json"), """
                    [{"id": "cloud", "baseURL": "%s", "models": [{"id": "m"}]}]""".formatted(
                            cloudServer.baseUrl()));
            serve(Limits.DEFAULTS, "--base-url", localServer.baseUrl());
            answerTo("My name is Freya");
            server.close();

            serve(Limits.DEFAULTS);
            assertThat(browser.say("s", "Who am I?").toString()).contains("409", "stays with 127.0.0.1:default");
            server.close();

            serve(Limits.DEFAULTS, "--session", "s");
            assertThat(answerTo("Who am I?")).contains("Your name is Freya.");
            assertThat(cloud.requests()).isEmpty();
        }
    }

    private String answerTo(String prompt) throws IOException {
        try (var chat = browser.follow("chat", "s")) {
            browser.say("s", prompt);
            return Browser.joined("text", chat.until("done"));
        }
    }
}
