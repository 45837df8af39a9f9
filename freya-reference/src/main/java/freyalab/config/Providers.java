package freyalab.config;

import freyalab.config.Config.PassedOver;
import freyalab.config.Endpoint.Protocol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Joins the providers of {@code providers.json} and the links of the chain into models. */
final class Providers {
    private final List<ProviderEntry> entries = new ArrayList<>();
    private final Map<String, Endpoint> endpoints = new HashMap<>();
    private final Map<String, Model> models = new LinkedHashMap<>();
    private final List<Model> chain = new ArrayList<>();
    private final List<PassedOver> passedOver = new ArrayList<>();

    Providers(Setting file, List<Setting> links, Map<String, String> env, List<Protocol> protocols) {
        for (Setting provider : listIn(file)) {
            var entry = new ProviderEntry(provider, protocols);
            if (!withId(entry.id()).isEmpty()) {
                throw provider.get("id").wrong("is already the id of an earlier provider");
            }
            entries.add(entry);
        }
        // If the first link is passed over, the general key was meant for its provider, and so goes to none.
        List<ProviderEntry> primary = links.isEmpty() ? entries : providersOf(links.get(0));
        for (ProviderEntry entry : entries) {
            entry.obstacle()
                    .ifPresentOrElse(
                            why -> passOver("provider \"" + entry.id() + "\"", why, models.isEmpty()),
                            () -> add(entry, entry.endpoint(env, primary.equals(List.of(entry)))));
        }
        links.forEach(link -> refuseMistypedProvider(link, links));
        links.forEach(this::addToChain);
    }

    private static List<Setting> listIn(Setting file) {
        if (!file.isObject()) {
            return file.items();
        }
        if (!file.get("providers").isSet()) {
            throw file.wrong("must be a list of providers in [ ]");
        }
        if (file.get("models").isSet()) {
            throw Chain.misplaced(file.get("models"));
        }
        return file.get("providers").items();
    }

    private void add(ProviderEntry provider, Endpoint endpoint) {
        endpoints.put(endpoint.id(), endpoint);
        for (Setting entry : provider.models()) {
            StrayAddresses.refuseIn(entry);
            var model = new Model(endpoint, entry.get("id").requiredText(), ModelEntry.read(entry));
            if (models.put(model.key(), model) != null) {
                throw entry.get("id").wrong("is already the id of an earlier model of this provider");
            }
        }
    }

    /** Such a provider was not deleted, so the next link must not answer in its place. */
    private void refuseMistypedProvider(Setting link, List<Setting> links) {
        Setting provider = link.get("provider");
        if (!provider.isSet() || !providersOf(link).isEmpty()) {
            return;
        }
        for (ProviderEntry entry : entries) {
            if (Spelling.isClose(provider.text(), entry.id())
                    && links.stream().noneMatch(other -> providersOf(other).contains(entry))) {
                throw provider.wrong("is not the id of any provider; did you mean \"" + entry.id() + "\"?");
            }
        }
    }

    private void addToChain(Setting link) {
        StrayAddresses.refuseIn(link);
        String id = modelId(link);
        List<ProviderEntry> providers = providersOf(link);
        Optional<Endpoint> endpoint = providers.size() == 1
                ? Optional.ofNullable(endpoints.get(providers.get(0).id()))
                : Optional.empty();
        endpoint.ifPresentOrElse(
                found -> chain.add(model(found, id)),
                () -> passOver("model \"" + id + "\"", whyUnusable(link.get("provider"), providers), true));
    }

    /** As in Freya, a link may give its model as {@code id}, and leave out the provider that lists it. */
    private static String modelId(Setting link) {
        Setting model = link.getStrictly("model");
        return (model.isSet() || !link.get("id").isSet() ? model : link.get("id")).requiredText();
    }

    private List<ProviderEntry> providersOf(Setting link) {
        Setting provider = link.getStrictly("provider");
        if (provider.isSet()) {
            return withId(provider.text());
        }
        for (Setting other : link.fieldsExcept("model", "id", "name")) {
            if (other.value() instanceof String) {
                throw other.wrong("would be ignored, and the link has no provider; add \"provider\"");
            }
        }
        return entries.stream().filter(entry -> entry.lists(modelId(link))).toList();
    }

    private List<ProviderEntry> withId(String id) {
        return entries.stream().filter(entry -> entry.id().equalsIgnoreCase(id)).toList();
    }

    private static String whyUnusable(Setting provider, List<ProviderEntry> found) {
        if (found.size() == 1) {
            return provider.complaint("is \"" + found.get(0).id() + "\", which is passed over");
        }
        if (provider.isSet()) {
            return provider.complaint("is \"" + provider.text() + "\", but providers.json has no such provider");
        }
        return provider.complaint(
                "is missing, and " + (found.isEmpty() ? "no provider lists" : "several providers list") + " the model");
    }

    /** A model that its provider does not list gets the default settings. */
    private Model model(Endpoint endpoint, String id) {
        var unlisted = new Model(endpoint, id, Map.of());
        String key = models.containsKey(unlisted.key())
                ? unlisted.key()
                : models.keySet().stream()
                        .filter(unlisted.key()::equalsIgnoreCase)
                        .findFirst()
                        .orElse(unlisted.key());
        return models.computeIfAbsent(key, absent -> unlisted);
    }

    private void passOver(String what, String why, boolean couldBeDefault) {
        passedOver.add(new PassedOver(what + " is passed over: " + why, couldBeDefault));
    }

    List<Model> chain() {
        return chain.stream().distinct().toList();
    }

    List<Model> models() {
        return List.copyOf(models.values());
    }

    List<PassedOver> passedOver() {
        return List.copyOf(passedOver);
    }
}
