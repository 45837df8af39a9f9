package freyalab.cli.agent;

import freyalab.config.Config;
import freyalab.config.Endpoint;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.config.ModelAddress;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.text.UsageException;
import freyalab.session.SessionState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --base-url}, {@code --model} and {@code --type} come to, or with none of them the stored session.
 *
 * @param chain empty for the scripted provider
 * @param direct a model on a server that is not in the configuration
 */
record ModelChoice(List<Model> chain, Optional<Model> direct, Setup.Named named) {
    /** In place of a model's name, it means the configured chain. */
    static final String CHAIN = "chain";

    private static final String SCRIPTED = "scripted";

    /** A named model has no fallback: whoever names a local model does not want a vendor to answer when it is down. */
    static ModelChoice ofFlags(
            @Nullable String baseUrl,
            @Nullable String name,
            @Nullable Protocol type,
            Config config,
            Map<String, String> env) {
        if (name != null && name.isBlank()) {
            throw new UsageException("--model cannot be empty");
        }
        if (baseUrl != null) {
            // A server with one model ignores the name.
            return direct(
                    Endpoint.at(Objects.requireNonNullElse(type, Protocol.OPENAI), baseUrl, env),
                    Objects.requireNonNullElse(name, "default"));
        }
        if (name == null) {
            throw new UsageException("--type needs --model or --base-url");
        }
        Optional<Model> configured = config.find(name)
                .filter(model -> type == null || model.endpoint().protocol().equals(type));
        if (configured.isPresent()) {
            return new ModelChoice(List.of(configured.get()), Optional.empty(), Setup.Named.MODEL);
        }
        if (type != null) {
            return direct(Endpoint.at(type, type.defaultUrl(), env), name);
        }
        return switch (name) {
            case SCRIPTED -> new ModelChoice(List.of(), Optional.empty(), Setup.Named.CHAIN);
            case CHAIN -> new ModelChoice(config.effectiveChain(), Optional.empty(), Setup.Named.CHAIN);
            default -> throw unknown(name, config);
        };
    }

    private static ModelChoice direct(Endpoint server, String name) {
        Model model = directModel(server, name);
        return new ModelChoice(List.of(model), Optional.of(model), Setup.Named.MODEL);
    }

    /**
     * Nothing is known of what it takes, so it gets all that its protocol can carry. Local servers of Anthropic's
     * protocol would drop a PDF in silence.
     */
    private static Model directModel(Endpoint server, String name) {
        List<String> capabilities = List.of("text", "image", "audio", "pdf");
        if (server.protocol().equals(Protocol.ANTHROPIC)) {
            capabilities = server.isKnownVendor() ? List.of("text", "image", "pdf") : List.of("text", "image");
        }
        return new Model(server, name, Map.of("capabilities", capabilities));
    }

    private static UsageException unknown(String name, Config config) {
        List<String> known = config.models().stream().map(Model::key).toList();
        return new UsageException("no model " + name + " is configured; add --base-url or --type"
                + (known.isEmpty() ? "" : ", or choose from: " + String.join(", ", known))
                + config.passedOver().stream()
                        .map(entry -> "; " + entry.message())
                        .collect(Collectors.joining()));
    }

    /** The configured chain, and the session's own server if flags named that when the session last ran. */
    static ModelChoice ofSession(SessionState state, Config config, Map<String, String> env) {
        if (isScripted(state)) {
            return new ModelChoice(List.of(), Optional.empty(), Setup.Named.NOTHING);
        }
        Optional<Model> direct = state.servers().stream()
                .filter(server -> config.models().stream().noneMatch(model -> isSame(server, model)))
                .flatMap(server -> server.directEndpoint(env).map(found -> directModel(found, server.model())).stream())
                .findFirst();
        List<Model> chain = config.effectiveChain();
        return new ModelChoice(chain.isEmpty() ? direct.stream().toList() : chain, direct, Setup.Named.NOTHING);
    }

    /** A session of version 0.1.0 has only its model's key. */
    static boolean isScripted(SessionState state) {
        Model scripted = ScriptedProvider.demo().model();
        return state.servers().isEmpty()
                ? scripted.key().equals(state.model())
                : isSame(state.servers().get(0), scripted);
    }

    private static boolean isSame(ModelAddress address, Model model) {
        return address.key().equals(model.key()) && address.isServerOf(model);
    }

    /** Whether {@code FREYA_API_KEY} is meant for the direct server, and so for no configured one. */
    boolean takesGeneralKey() {
        return direct.filter(model -> !model.endpoint().apiKey().isEmpty()).isPresent();
    }
}
