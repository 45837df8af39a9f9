package freyalab.config;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.Api;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What {@code providers.json} and {@code freya.json} say. They are only ever read.
 *
 * @param chain the models to try, in order; empty when none is configured
 * @param models every configured model, in the chain or not
 * @param logRequests the value of {@code log.llm}
 */
@Api
public record Config(List<Model> chain, List<Model> models, ContextSettings context, boolean logRequests) {
    /** What missing files mean. */
    public static final Config DEFAULTS = new Config(List.of(), List.of(), ContextSettings.DEFAULTS, false);

    public Config {
        chain = List.copyOf(chain);
        models = List.copyOf(models);
    }

    /**
     * Reads the two files. Either may be missing.
     *
     * @param env the environment variables, which may hold keys
     * @param moreProtocols protocols from outside the library that a provider's {@code type} may name
     * @throws freyalab.support.FreyaException naming the file, the line and the cause, if a file is broken
     */
    public static Config load(Path configDir, Map<String, String> env, Protocol... moreProtocols) {
        List<Protocol> protocols = Stream.concat(Protocol.BUILT_IN.stream(), Stream.of(moreProtocols))
                .distinct()
                .toList();
        Setting freya = ConfigFile.read(configDir.resolve("freya.json"));
        List<Setting> links = freya.get("models").get("default").items();
        String primary = links.isEmpty() ? "" : links.get(0).get("provider").requiredText();
        var providers = new Providers(ConfigFile.read(configDir.resolve("providers.json")), env, primary, protocols);
        List<Model> chain = links.stream().map(providers::resolve).distinct().toList();
        return new Config(
                chain,
                providers.models(),
                context(freya.get("contextManagement")),
                freya.get("log").get("llm").flag(false));
    }

    /** The chain or, if none is configured, the first model alone. */
    public List<Model> effectiveChain() {
        return chain.isEmpty() ? models.stream().limit(1).toList() : chain;
    }

    /** The model with this {@code provider:model} key, or else the first with this id. The chain's come first. */
    public Optional<Model> find(String name) {
        return models.stream()
                .filter(model -> model.key().equals(name))
                .findFirst()
                .or(() ->
                        chain.stream().filter(model -> model.id().equals(name)).findFirst())
                .or(() ->
                        models.stream().filter(model -> model.id().equals(name)).findFirst());
    }

    private static ContextSettings context(Setting context) {
        ContextSettings defaults = ContextSettings.DEFAULTS;
        return new ContextSettings(
                context.get("enabled").flag(defaults.enabled()),
                context.get("summarizeEnabled").flag(defaults.summarizeEnabled()),
                share(context.get("preCompressThreshold"), defaults.preCompressThreshold()),
                share(context.get("postCompressThreshold"), defaults.postCompressThreshold()),
                count(context.get("keepRecentTurns"), defaults.keepRecentTurns()),
                count(context.get("maxHistoryTurns"), defaults.maxHistoryTurns()),
                count(context.get("historyLimit"), defaults.historyLimit()),
                count(context.get("summaryMaxTokens"), defaults.summaryMaxTokens()),
                count(context.get("toolboxIdleTimeoutRounds"), defaults.toolboxIdleTimeoutRounds()));
    }

    private static double share(Setting setting, double otherwise) {
        return setting.isSet() ? setting.number(0.01, 1) : otherwise;
    }

    private static int count(Setting setting, int otherwise) {
        return setting.isSet() ? setting.wholeNumber(1) : otherwise;
    }
}
