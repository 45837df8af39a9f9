package freyalab.kit.agent;

import static freyalab.kit.agent.ScriptedChat.words;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToldWindowTest {
    private final InMemoryAgent agent = new InMemoryAgent(request -> new AssistantMessage("Noted."));
    private final Map<String, String> routes = new HashMap<>();
    private final List<URI> asked = new ArrayList<>();

    private record Page(int status, Map<String, String> headers, ByteArrayInputStream body)
            implements Transport.Response {
        @Override
        public byte[] read(Duration timeout) throws IOException {
            return body.readNBytes(7);
        }

        @Override
        public void close() {}
    }

    private ScriptedChat start(String baseUrl, Map<String, Object> settings) {
        agent.provider().window(100_000).recording();
        agent.wrap(Transport.SLOT, provider -> new Transport() {
            @Override
            public Response post(URI uri, Map<String, String> headers, byte[] body, Duration limit, Cancellation stop)
                    throws IOException {
                return provider.post(
                        URI.create("http://scripted.invalid/v1/chat/completions"), headers, body, limit, stop);
            }

            @Override
            public Response get(URI uri, Map<String, String> headers, Duration limit, Cancellation stop) {
                asked.add(uri);
                String body = routes.getOrDefault(uri.getPath(), "404 page not found");
                int status = routes.containsKey(uri.getPath()) ? 200 : 404;
                return new Page(status, Map.of(), new ByteArrayInputStream(body.getBytes(UTF_8)));
            }
        });
        var model = new Model(Endpoint.at(Endpoint.Protocol.OPENAI, baseUrl, Map.of()), "qwen3", settings);
        return new ScriptedChat(agent.using(model).build());
    }

    private ScriptedChat start() {
        return start("http://local.invalid/v1", Map.of());
    }

    private void ollamaHas(int window) {
        routes.put("/api/ps", "{\"models\":[{\"name\":\"qwen3:latest\",\"context_length\":" + window + "}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /api/ps        | {"models":[{"name":"x","context_length":9},{"name":"qwen3:latest","context_length":4096}]}
            /props         | {"default_generation_settings":{"n_ctx":4096}}
            /v1/models     | {"data":[{"id":"other","max_model_len":512},{"id":"qwen3","max_model_len":4096}]}
            /api/v1/models | {"models":[{"key":"qwen3","loaded_instances":[{"config":{"context_length":4096}}]}]}
            """)
    void aPromptOverTheToldWindowIsRefusedBeforeItIsSent(String route, String body) {
        routes.put(route, body);
        assertThatThrownBy(() -> start().say(words(9000)))
                .hasMessageContainingAll("needs 900", "window of 4096", "OLLAMA_CONTEXT_LENGTH");
        assertThat(agent.provider().requests()).isEmpty();
        assertThat(agent.provider().probes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <html>Welcome</html>
            {"models":[{"name":{},"context_length":"many"}],"n_ctx":[],"data":7}
            {"n_ctx":-1,"data":[{"id":"qwen3","max_model_len":1e99}]}
            null
            """)
    void anAnswerThatTellsNothingChangesNothing(String body) {
        List.of("/api/ps", "/props", "/v1/models", "/api/v1/models").forEach(route -> routes.put(route, body));
        ScriptedChat chat = start();
        assertThat(chat.say(words(3000)).text()).isEqualTo("Noted.");
        assertThat(chat.freya.agent().gauge(chat.session).window()).isEqualTo(Model.DEFAULT_WINDOW);
    }

    @Test
    void aToldWindowReplacesTheDefaultAndLowersAConfiguredOne() {
        ollamaHas(32_768);
        for (var expected : Map.of(0, 32_768, 8000, 8000, 64_000, 32_768).entrySet()) {
            ScriptedChat chat = start("http://local.invalid/v1", Map.of("contextWindow", expected.getKey()));
            assertThat(chat.freya.agent().gauge(chat.session).window()).isEqualTo(expected.getValue());
            chat.session.close();
        }
    }

    @Test
    void aServerThatIsRestartedWithAnotherWindowIsBelieved() {
        ollamaHas(4096);
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say(words(9000))).hasMessageContaining("4096");
        ollamaHas(32_768);
        assertThat(chat.say(words(9000)).text()).isEqualTo("Noted.");
        ollamaHas(2048);
        assertThatThrownBy(() -> chat.say(words(3000))).hasMessageContaining("2048");
    }

    @Test
    void theRoutesAreSoughtBesideTheBaseUrlAndOnlyOnceAndOnlyForALongRequest() {
        ScriptedChat chat = start("http://local.invalid:8080/llm/v1/", Map.of());
        chat.say("hello");
        assertThat(asked).isEmpty();
        chat.say(words(1500));
        chat.say(words(1500));
        assertThat(asked).hasSize(4).allMatch(uri -> uri.toString().startsWith("http://local.invalid:8080/llm/"));
    }

    @Test
    void aKnownVendorIsNotAskedAndAlwaysStreams() {
        ScriptedChat chat = start("https://api.deepseek.com/v1", Map.of());
        chat.say(words(3000));
        assertThat(asked).isEmpty();
        assertThat(chat.shown).containsExactly("Noted", ".");
    }
}
