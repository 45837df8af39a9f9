package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Config;
import freyalab.config.Model;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Only resolves the flags: nothing here is connected to. */
class ModelChoiceTest extends InTestHome {
    @BeforeEach
    void configure() throws IOException {
        write("config/providers.json", """
                [{"id": "a", "baseURL": "http://a.invalid/v1", "apiKey": "key-of-a", "models": [{"id": "small"}]},
                 {"id": "b", "baseURL": "http://b.invalid/v1", "models": [{"id": "large", "contextTokens": 9000}]}]""");
    }

    private static Setup resolve(String... flags) {
        return CommandLine.populateCommand(new AgentOptions(), flags).resolve(System.getenv());
    }

    private static List<String> chain(String... flags) {
        return resolve(flags).config().chain().stream().map(Model::key).toList();
    }

    @Test
    void withNoChainTheFirstConfiguredModelAnswers() {
        assertThat(chain()).containsExactly("a:small");
    }

    @Test
    void aNamedModelReplacesTheWholeChain() throws IOException {
        write("config/freya.json", """
                {"models": {"default": [{"provider": "a", "model": "small"}, {"provider": "b", "model": "large"}]}}""");

        assertThat(chain()).containsExactly("a:small", "b:large");
        assertThat(chain("--model", "large")).containsExactly("b:large");
        assertThat(chain("--model", "a:small")).containsExactly("a:small");
        assertThat(resolve("--model", "scripted").scripted()).isPresent();
    }

    @Test
    void aNamedServerGetsTheKeyFromTheEnvironmentAndNeverAConfiguredOne() {
        Config config =
                resolve("--base-url", "http://c.invalid/v1", "--model", "small").config();

        assertThat(config.chain().get(0).endpoint().apiKey()).isEqualTo("key-for-tests");
        assertThat(config.models()).as("whose keys the request log removes").containsAll(config.chain());
    }

    @Test
    void theWindowAndTheTimeoutOverrideEveryModelsOwn() {
        assertThat(resolve("--context-window", "4096", "--timeout", "1.5")
                        .config()
                        .models())
                .hasSize(2)
                .allSatisfy(model -> {
                    assertThat(model.window()).isEqualTo(4096);
                    assertThat(model.number("timeout")).isEqualTo(1500);
                });
    }
}
