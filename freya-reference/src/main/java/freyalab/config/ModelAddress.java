package freyalab.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.FreyaException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A model and where it is served, with no secret in it, so that a session can store it.
 *
 * @param type the id of the server's protocol
 * @param url the base URL without its query, which may hold a secret
 * @param keyCheck only for a server that was named directly: 32 bits of a hash of its URL and key. They tell one key
 *     from another, and are too few to give the key back.
 */
public record ModelAddress(
        String provider,
        String model,
        String type,
        String url,
        @Nullable String keyCheck) {
    private static final String OTHER_KEY = Endpoint.KEY_VARIABLE
            + ", which was not sent, as it is not the key that this session used; name the server again to send it";

    public static ModelAddress of(Model model) {
        Endpoint endpoint = model.endpoint();
        String type = endpoint.protocol().id();
        try {
            URI uri = endpoint.baseUri();
            String url = (uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT) + uri.getRawPath();
            boolean direct = endpoint.id().equals(uri.getHost())
                    && List.of(Endpoint.KEY_VARIABLE, Endpoint.ANTHROPIC_KEY_VARIABLE)
                            .contains(endpoint.keySetting())
                    && uri.getRawQuery() == null;
            return new ModelAddress(
                    endpoint.id(), model.id(), type, url, direct ? check(url, endpoint.apiKey()) : null);
        } catch (FreyaException notAUrl) {
            return new ModelAddress(endpoint.id(), model.id(), type, "", null);
        }
    }

    private static String check(String url, String apiKey) {
        return UUID.nameUUIDFromBytes((url + " " + apiKey).getBytes(UTF_8))
                .toString()
                .substring(0, 8);
    }

    /** As {@link Model#key}. */
    public String key() {
        return provider + ":" + model;
    }

    /** Whether that model is on the same server. The path counts, because a gateway picks the vendor by it. */
    public boolean isServerOf(Model other) {
        return server().equals(of(other).server());
    }

    private String server() {
        return url.replaceFirst("(/v1(beta)?)?(/chat/completions|/messages)?/*$", "");
    }

    /**
     * The server again, if it was named directly. It gets {@code FREYA_API_KEY} only if that is the key that it got
     * before: by now the variable may hold another vendor's key.
     */
    public Optional<Endpoint> directEndpoint(Map<String, String> env) {
        if (keyCheck == null) {
            return Optional.empty();
        }
        return Protocol.find(type, Protocol.BUILT_IN).map(protocol -> {
            Endpoint named = Endpoint.at(protocol, url, env);
            return named.apiKey().isEmpty() || check(url, named.apiKey()).equals(keyCheck)
                    ? new Endpoint(provider, protocol, url, named.apiKey(), named.keySetting())
                    : new Endpoint(provider, protocol, url, "", OTHER_KEY).orVendorKey(env);
        });
    }

    @Override
    public String toString() {
        return key() + " at " + url;
    }
}
