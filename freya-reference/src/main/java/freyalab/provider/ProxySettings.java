package freyalab.provider;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses a request's forward proxy from the environment, as curl does. A setting is read only when a request needs
 * it, so a broken one never keeps the user from a local model.
 */
final class ProxySettings {
    private final Map<String, String> env;

    ProxySettings(Map<String, String> env) {
        this.env = Map.copyOf(env);
    }

    /** Empty if the request goes straight to its server. */
    Optional<ForwardProxy> proxyFor(URI server) throws ProxyException {
        Optional<String> variable = variableFor(server.getScheme());
        if (variable.isEmpty() || NoProxy.covers(exceptions(), server)) {
            return Optional.empty();
        }
        return Optional.of(ForwardProxy.parse(variable.get(), value(variable.get())));
    }

    boolean hasCredentialsForHttps() {
        return variableFor("https").filter(name -> value(name).contains("@")).isPresent();
    }

    private Optional<String> variableFor(String scheme) {
        return Stream.of(scheme + "_proxy", "all_proxy")
                .flatMap(name -> Stream.of(name.toLowerCase(Locale.ROOT), name.toUpperCase(Locale.ROOT)))
                .filter(name -> !value(name).isBlank())
                .findFirst();
    }

    private List<String> exceptions() {
        return Stream.of((value("no_proxy") + "," + value("NO_PROXY")).split("[,;\\s]+"))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private String value(String variable) {
        return env.getOrDefault(variable, "");
    }
}
