package freyalab.config;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One provider of {@code providers.json}: where its server is, and which key that gets. */
record ProviderEntry(Setting entry, List<Protocol> protocols) {
    /** Servers that speak OpenAI's protocol, and have no URL that all their users share. */
    private static final Set<String> OWN_SERVERS = Set.of("ollama", "llamacpp", "vllm", "lmstudio", "openaicompatible");

    /** In a provider's id or name, these also say that it is not the vendor whose protocol it speaks. */
    private static final Set<String> OTHER_SERVER_WORDS =
            Set.of("local", "localhost", "llama", "qwen", "kimi", "zhipu", "glm", "siliconflow", "doubao", "minimax");

    private static final Pattern NOT_A_LETTER = Pattern.compile("\\P{Alpha}+");

    private record Key(String value, String setting) {}

    String id() {
        return entry.get("id").requiredText();
    }

    List<Setting> models() {
        return entry.getStrictly("models").items();
    }

    /** Whether it lists the model. The entry of a plugin's type may have any shape, so nothing is demanded of it. */
    boolean lists(String modelId) {
        return entry.get("models").value() instanceof Setting.Items items
                && items.list().stream()
                        .filter(Setting::isObject)
                        .anyMatch(model -> model.get("id").value() instanceof String id
                                && id.strip().equalsIgnoreCase(modelId));
    }

    /** Why it cannot be used here, although Freya accepts it. */
    Optional<String> obstacle() {
        if (Boolean.FALSE.equals(entry.get("enabled").value())) {
            return Optional.of(entry.get("enabled").complaint("is false"));
        }
        if (protocol().isEmpty()) {
            refuseMistypedType();
            String known = protocols.stream().map(Protocol::id).collect(Collectors.joining(", "));
            return Optional.of(entry.get("type")
                    .complaint("must be one of: " + known + ", or the name of a known vendor or server"));
        }
        Setting url = entry.getStrictly("baseURL");
        return Endpoint.hasUnusableHost(url.text()) ? Optional.of(url.complaint(Endpoint.HOST_RULE)) : Optional.empty();
    }

    /** Such a provider must not be passed over, because the next one in the chain would get the prompt. */
    private void refuseMistypedType() {
        Stream.concat(OWN_SERVERS.stream(), protocols.stream().map(Protocol::id))
                .filter(known -> Spelling.isClose(type(), known))
                .findFirst()
                .ifPresent(known -> {
                    throw entry.get("type").wrong("is not a known type; did you mean \"" + known + "\"?");
                });
    }

    /** Like Freya, this speaks OpenAI's protocol to a provider whose type is the name of a vendor or a server. */
    private Optional<Protocol> protocol() {
        boolean speaksOpenAi = type().isEmpty() || isServerName(type());
        return named().or(() -> Optional.of(Protocol.OPENAI).filter(openAi -> speaksOpenAi));
    }

    /**
     * The protocol that the type names. A plugin's protocol stands after the library's, and wins over one of the same
     * name. {@code anthropic} also names a vendor, which serves OpenAI's protocol at a URL of that protocol.
     */
    private Optional<Protocol> named() {
        return protocols.stream()
                .filter(protocol -> protocol.id().equalsIgnoreCase(type()))
                .reduce((builtIn, plugin) -> plugin)
                .filter(protocol -> !protocol.equals(Protocol.ANTHROPIC)
                        || !entry.get("baseURL").text().matches("[^?]*/chat/completions/*(\\?.*)?"));
    }

    private String type() {
        return entry.get("type").text();
    }

    private static boolean isServerName(String name) {
        return OWN_SERVERS.contains(Spelling.plain(name))
                || KnownVendor.named(name).isPresent();
    }

    /** Call it only if there is no {@link #obstacle}. The primary provider is the one that may get the general key. */
    Endpoint endpoint(Map<String, String> env, boolean isPrimary) {
        Setting url = entry.getStrictly("baseURL");
        String baseUrl = url.isSet() ? url.text() : defaultUrl();
        Key key = key(env, isPrimary);
        var endpoint = new Endpoint(id(), protocol().orElseThrow(), baseUrl, key.value(), key.setting());
        try {
            endpoint.baseUri();
        } catch (FreyaException e) {
            throw url.wrong(Endpoint.URL_RULE);
        }
        return entry.get("apiKeyEnv").isSet() ? endpoint : endpoint.orVendorKey(env);
    }

    private String defaultUrl() {
        StrayAddresses.refuseInPlaceOfBaseUrl(entry);
        if (type().isEmpty()) {
            throw entry.wrong("needs a type or a baseURL");
        }
        String url = named().map(Protocol::defaultUrl)
                .or(() -> KnownVendor.named(type()).map(KnownVendor::baseUrl))
                .orElse("");
        if (url.isBlank()) {
            throw entry.wrong("needs a baseURL, because no URL is known for the type " + type());
        }
        for (String name : List.of(id(), entry.get("name").value() instanceof String text ? text : "")) {
            if (namesAnotherServer(name)) {
                throw entry.wrong("needs a baseURL: it is named " + name + ", but would be sent to " + url);
            }
        }
        return url;
    }

    private boolean namesAnotherServer(String name) {
        return Stream.concat(Stream.of(name), NOT_A_LETTER.splitAsStream(name))
                .map(Spelling::plain)
                .filter(word -> !word.equals(Spelling.plain(type())))
                .anyMatch(word -> isServerName(word) || OTHER_SERVER_WORDS.contains(word));
    }

    private Key key(Map<String, String> env, boolean isPrimary) {
        String inFile = "the apiKey of provider \"" + id() + "\" in providers.json";
        var written = new Key(entry.getStrictly("apiKey").text(), inFile);
        Setting variable = entry.getStrictly("apiKeyEnv");
        if (variable.isSet()) {
            // The name appears in errors, so it must not be a key that was pasted into the wrong field.
            if (!variable.text().matches("[A-Z_][A-Z0-9_]*") && !env.containsKey(variable.text())) {
                throw variable.wrong("must be the name of an environment variable, such as OPENAI_API_KEY");
            }
            Key named = fromEnv(env, variable.text());
            return named.value().isEmpty() && !written.value().isEmpty() ? written : named;
        }
        // A key belongs to one vendor, so the general one must not follow a failover to another.
        if (!written.value().isEmpty() || !isPrimary) {
            return written;
        }
        Key general = fromEnv(env, Endpoint.KEY_VARIABLE);
        return general.value().isEmpty() ? new Key("", general.setting() + " or " + inFile) : general;
    }

    private static Key fromEnv(Map<String, String> env, String name) {
        return new Key(env.getOrDefault(name, "").strip(), name);
    }
}
