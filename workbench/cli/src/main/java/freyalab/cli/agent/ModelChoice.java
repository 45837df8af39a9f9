package freyalab.cli.agent;

import freyalab.config.Config;
import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.kit.text.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code --base-url}, {@code --model} and {@code --type} come to. */
record ModelChoice(
        @Nullable String baseUrl,
        @Nullable String name,
        @Nullable Protocol type) {
    private static final String SCRIPTED = "scripted";

    boolean isNamed() {
        return baseUrl != null || name != null;
    }

    /**
     * Empty for the scripted provider. A model that is named has no fallback: whoever names a local model does not
     * expect their words to go to a vendor when it is down.
     */
    List<Model> chain(Config config, Map<String, String> env) {
        if (name != null && name.isBlank()) {
            throw new UsageException("--model cannot be empty");
        }
        if (baseUrl != null) {
            return List.of(direct(Objects.requireNonNullElse(type, Protocol.OPENAI), baseUrl, env));
        }
        if (name != null) {
            return named(name, config, env);
        }
        if (type != null) {
            throw new UsageException("--type needs --model or --base-url");
        }
        return config.effectiveChain();
    }

    private List<Model> named(String name, Config config, Map<String, String> env) {
        Optional<Model> configured = config.find(name)
                .filter(model -> type == null || model.endpoint().protocol().equals(type));
        if (configured.isPresent()) {
            return List.of(configured.get());
        }
        if (type != null) {
            return List.of(direct(type, type.defaultUrl(), env));
        }
        if (name.equals(SCRIPTED)) {
            return List.of();
        }
        List<String> known = config.models().stream().map(Model::key).toList();
        throw new UsageException("no model " + name + " is configured; add --base-url or --type"
                + (known.isEmpty() ? "" : ", or choose from: " + String.join(", ", known)));
    }

    // A server with one model ignores the name. Nothing is known of what it takes, so it gets what was attached.
    private Model direct(Protocol protocol, String url, Map<String, String> env) {
        return new Model(
                Endpoint.at(protocol, url, env),
                Objects.requireNonNullElse(name, "default"),
                Map.of("capabilities", List.of("text", "image", "audio")));
    }
}
