package freyalab.window;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Asks a server for a model's window. The protocols have no route for that, so each kind of server has its own. */
record WindowQuery(Transport transport) {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final int MAX_BYTES = 4 << 20;

    /** The protocols that these servers speak. */
    private static final List<Endpoint.Protocol> LOCAL_PROTOCOLS =
            List.of(Endpoint.Protocol.OPENAI, Endpoint.Protocol.ANTHROPIC);

    /**
     * @param window 0 if the server has not loaded the model yet
     * @param cuts whether this kind of server cuts a long request, where others refuse it
     */
    record Told(int window, boolean cuts) {}

    /** Empty if the server is of no known kind. */
    Optional<Told> ask(Model model, Cancellation cancellation) throws IOException {
        if (!LOCAL_PROTOCOLS.contains(model.endpoint().protocol())) {
            return Optional.empty();
        }
        JsonNode ollama = get(model, "/api/ps", cancellation).path("models");
        if (ollama.isArray()) {
            return Optional.of(new Told(smallest(entries(ollama, "name", model), "/context_length"), true));
        }
        JsonNode props = get(model, "/props", cancellation);
        int llamaCpp = smallest(Stream.of(props, props.path("default_generation_settings")), "/n_ctx");
        if (llamaCpp > 0) {
            return Optional.of(new Told(llamaCpp, false));
        }
        JsonNode listed = get(model, "/v1/models", cancellation).path("data");
        int vllm = smallest(entries(listed, "id", model), "/max_model_len");
        if (vllm > 0) {
            return Optional.of(new Told(vllm, false));
        }
        JsonNode lmStudio = get(model, "/api/v1/models", cancellation).path("models");
        Stream<JsonNode> loaded = entries(lmStudio, "key", model)
                .flatMap(entry -> entry.path("loaded_instances").valueStream());
        return lmStudio.isArray()
                ? Optional.of(new Told(smallest(loaded, "/config/context_length"), true))
                : Optional.empty();
    }

    /** Ollama adds {@code :latest} to a name that has no tag. */
    private static Stream<JsonNode> entries(JsonNode list, String nameField, Model model) {
        List<String> names = List.of(model.id(), model.id() + ":latest");
        return list.valueStream()
                .filter(entry -> names.stream().anyMatch(entry.path(nameField).asString("")::equalsIgnoreCase));
    }

    private static int smallest(Stream<JsonNode> entries, String pointer) {
        return entries.mapToInt(entry -> entry.at(pointer).asInt(0))
                .filter(tokens -> tokens > 0)
                .min()
                .orElse(0);
    }

    /** A missing node if the server has no such route. */
    private JsonNode get(Model model, String route, Cancellation cancellation) throws IOException {
        URI base = model.endpoint().baseUri();
        String root = base.getRawPath().replaceFirst("(/v1)?(/chat/completions|/messages)?/*$", "");
        URI uri = URI.create(base.getScheme() + "://" + base.getRawAuthority() + root + route);
        try (Transport.Response response = transport.get(uri, headers(model), TIMEOUT, cancellation)) {
            var body = new ByteArrayOutputStream();
            while (response.status() == 200 && body.size() < MAX_BYTES) {
                byte[] bytes = response.read(TIMEOUT);
                if (bytes.length == 0) {
                    return Json.MAPPER.readTree(body.toByteArray());
                }
                body.writeBytes(bytes);
            }
            return MissingNode.getInstance();
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** A key that is no valid header is left out, because the JDK's error would quote it. The model call reports it. */
    private static Map<String, String> headers(Model model) {
        String key = model.endpoint().apiKey().strip();
        return key.matches("[ -~]+") ? Map.of("authorization", "Bearer " + key) : Map.of();
    }
}
