package freyalab.config;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.FreyaException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The providers of {@code providers.json}, and their models. */
final class Providers {
    private final List<Protocol> protocols;
    private final Map<String, String> env;
    private final Map<String, Setting> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Endpoint> endpoints = new HashMap<>();
    private final Map<String, Model> models = new LinkedHashMap<>();

    /** The primary is the id of the chain's first provider, or empty if there is no chain. */
    Providers(Setting file, Map<String, String> env, String primary, List<Protocol> protocols) {
        this.protocols = protocols;
        this.env = env;
        if (file.isObject() && !file.get("providers").isSet()) {
            throw file.wrong("must be a list of providers in [ ]");
        }
        List<Setting> providers = (file.isObject() ? file.get("providers") : file).items();
        for (Setting provider : providers) {
            String id = provider.get("id").requiredText();
            if (entries.put(id, provider) != null) {
                throw provider.get("id").wrong("is already the id of an earlier provider");
            }
            // Freya's plugins can add types. So an unknown type is an error only if the chain names it.
            String type = provider.get("type").text();
            Optional<Protocol> protocol =
                    type.isEmpty() ? Optional.of(Protocol.OPENAI) : Protocol.find(type, protocols);
            boolean isPrimary = id.equalsIgnoreCase(primary) || providers.size() == 1;
            protocol.ifPresent(known -> add(endpoint(provider, known, isPrimary), provider.get("models")));
        }
    }

    private void add(Endpoint endpoint, Setting list) {
        endpoints.put(endpoint.id(), endpoint);
        for (Setting entry : list.items()) {
            var model = new Model(endpoint, entry.get("id").requiredText(), ModelEntry.read(entry));
            if (models.put(model.key(), model) != null) {
                throw entry.get("id").wrong("is already the id of an earlier model of this provider");
            }
        }
    }

    private Endpoint endpoint(Setting provider, Protocol protocol, boolean isPrimary) {
        String id = provider.get("id").text();
        Setting url = provider.get("baseURL");
        if (!url.isSet() && !provider.get("type").isSet()) {
            throw provider.wrong("needs a type or a baseURL");
        }
        Key key = key(provider, isPrimary);
        var endpoint = new Endpoint(
                id, protocol, url.isSet() ? url.text() : protocol.defaultUrl(), key.value(), key.setting());
        try {
            endpoint.baseUri();
        } catch (FreyaException e) {
            throw url.wrong(Endpoint.URL_RULE);
        }
        return endpoint;
    }

    private record Key(String value, String setting) {}

    private Key key(Setting provider, boolean isPrimary) {
        String inFile = "the apiKey of provider \"" + provider.get("id").text() + "\" in providers.json";
        var written = new Key(provider.get("apiKey").text(), inFile);
        Setting variable = provider.get("apiKeyEnv");
        if (variable.isSet()) {
            // The name appears in errors, so it must not be a key that was pasted into the wrong field.
            if (!variable.text().matches("[A-Z_][A-Z0-9_]*") && !env.containsKey(variable.text())) {
                throw variable.wrong("must be the name of an environment variable, such as OPENAI_API_KEY");
            }
            Key named = fromEnv(variable.text());
            return named.value().isEmpty() && !written.value().isEmpty() ? written : named;
        }
        // A key belongs to one vendor, so the general one must not follow a failover to another.
        if (!written.value().isEmpty() || !isPrimary) {
            return written;
        }
        Key general = fromEnv(Endpoint.KEY_VARIABLE);
        return general.value().isEmpty() ? new Key("", general.setting() + " or " + inFile) : general;
    }

    private Key fromEnv(String name) {
        return new Key(env.getOrDefault(name, "").strip(), name);
    }

    /** The model that a link of the chain names. One that its provider does not list gets the default settings. */
    Model resolve(Setting link) {
        Setting provider = link.get("provider");
        Setting entry = entries.get(provider.requiredText());
        if (entry == null) {
            throw provider.wrong("is not the id of any provider in providers.json");
        }
        Endpoint endpoint = endpoints.get(entry.get("id").text());
        if (endpoint == null) {
            throw entry.get("type")
                    .wrong("must be one of: "
                            + protocols.stream().map(Protocol::id).collect(Collectors.joining(", ")));
        }
        var unlisted = new Model(endpoint, link.get("model").requiredText(), Map.of());
        String key = models.containsKey(unlisted.key())
                ? unlisted.key()
                : models.keySet().stream()
                        .filter(unlisted.key()::equalsIgnoreCase)
                        .findFirst()
                        .orElse(unlisted.key());
        return models.computeIfAbsent(key, absent -> unlisted);
    }

    List<Model> models() {
        return List.copyOf(models.values());
    }
}
