package freyalab.config;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One provider of {@code providers.json}: where its server is, and which key that gets. */
record ProviderEntry(Setting entry, List<Protocol> protocols) {
    /** Servers that speak OpenAI's protocol, and have no URL that all their users share. */
    private static final Set<String> OWN_SERVERS = Set.of("ollama", "llamacpp", "vllm", "lmstudio", "openaicompatible");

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
        if (protocol().isEmpty()) {
            String known = protocols.stream().map(Protocol::id).collect(Collectors.joining(", "));
            return Optional.of(entry.get("type").complaint("must be one of: " + known));
        }
        Setting url = entry.getStrictly("baseURL");
        return Endpoint.hasUnusableHost(url.text()) ? Optional.of(url.complaint(Endpoint.HOST_RULE)) : Optional.empty();
    }

    /** Like Freya, this speaks OpenAI's protocol to a provider whose type is the name of a vendor or a server. */
    private Optional<Protocol> protocol() {
        boolean speaksOpenAi = type().isEmpty() || isServerName(type());
        return Protocol.find(type(), protocols)
                .or(() -> Optional.of(Protocol.OPENAI).filter(openAi -> speaksOpenAi));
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
        return endpoint;
    }

    private String defaultUrl() {
        StrayAddresses.refuseInPlaceOfBaseUrl(entry);
        if (type().isEmpty()) {
            throw entry.wrong("needs a type or a baseURL");
        }
        String url = Protocol.find(type(), protocols)
                .map(Protocol::defaultUrl)
                .or(() -> KnownVendor.named(type()).map(KnownVendor::baseUrl))
                .orElse("");
        if (url.isBlank()) {
            throw entry.wrong("needs a baseURL, because no URL is known for the type " + type());
        }
        if (isServerName(id()) && !id().equalsIgnoreCase(type())) {
            throw entry.wrong("needs a baseURL: it is named " + id() + ", but would be sent to " + url);
        }
        return url;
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
