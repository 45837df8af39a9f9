package freyalab.config;

import freyalab.support.Api;
import freyalab.support.FreyaException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where a provider's models are served.
 *
 * @param apiKey empty for a server that needs none
 * @param keySetting where the key comes from, in words for an error message, such as {@code FREYA_API_KEY}
 */
@Api
public record Endpoint(String id, Protocol protocol, String baseUrl, String apiKey, String keySetting) {
    /** The environment variable with the general key, which goes to one server only. */
    public static final String KEY_VARIABLE = "FREYA_API_KEY";

    /** The variable that Anthropic's own tools read. Its key goes only to Anthropic's host. */
    static final String ANTHROPIC_KEY_VARIABLE = "ANTHROPIC_API_KEY";

    static final String HOST_RULE = "has a host name that Java's HTTP client refuses, such as one with _ in it; "
            + "use the host's IP address, or a name of ASCII letters, digits, dots and hyphens";
    static final String URL_RULE = "must look like https://host/path or http://host:port/path, with no password in it";

    /**
     * The wire format that a server speaks.
     *
     * @param id a provider's {@code type} in {@code providers.json}
     * @param defaultUrl the base URL of the vendor's own server
     */
    public record Protocol(String id, String defaultUrl) {
        public static final Protocol OPENAI = new Protocol("openai", "https://api.openai.com/v1");
        public static final Protocol GEMINI = new Protocol("gemini", "https://generativelanguage.googleapis.com");
        public static final Protocol ANTHROPIC = new Protocol("anthropic", "https://api.anthropic.com");

        /** The protocols that the library has a vendor for. */
        public static final List<Protocol> BUILT_IN = List.of(OPENAI, GEMINI, ANTHROPIC);

        /** The first protocol with this id, in any letter case. */
        public static Optional<Protocol> find(String id, List<Protocol> among) {
            return among.stream().filter(known -> known.id.equalsIgnoreCase(id)).findFirst();
        }

        @Override
        public String toString() {
            return id;
        }
    }

    /**
     * A server that the user has named directly. Its key is {@code FREYA_API_KEY}, or else for Anthropic's host
     * {@code ANTHROPIC_API_KEY}. It is never one from the configuration.
     *
     * @throws FreyaException if the base URL is not one
     */
    public static Endpoint at(Protocol protocol, String baseUrl, Map<String, String> env) {
        String key = env.getOrDefault(KEY_VARIABLE, "").strip();
        return new Endpoint(parse(baseUrl).getHost(), protocol, baseUrl, key, KEY_VARIABLE).orVendorKey(env);
    }

    /** With the key in {@code ANTHROPIC_API_KEY}, if it has no other and is Anthropic's own server over TLS. */
    Endpoint orVendorKey(Map<String, String> env) {
        String key = env.getOrDefault(ANTHROPIC_KEY_VARIABLE, "").strip();
        boolean isAnthropic =
                vendor().filter(vendor -> vendor.id().equals("anthropic")).isPresent()
                        && "https".equalsIgnoreCase(baseUri().getScheme());
        return isAnthropic && apiKey.isEmpty() && !key.isEmpty()
                ? new Endpoint(id, protocol, baseUrl, key, ANTHROPIC_KEY_VARIABLE)
                : this;
    }

    /** @throws FreyaException if the base URL is not one */
    public URI baseUri() {
        return parse(baseUrl);
    }

    /** Whether a well-known vendor hosts it. Such a server refuses a prompt that is too long, and never cuts it. */
    public boolean isKnownVendor() {
        return vendor().isPresent();
    }

    /** The {@link ModelOptions} that its vendor needs. They are true unless a model or a request sets them. */
    public Set<String> defaultOptions() {
        return vendor().map(KnownVendor::options).orElse(Set.of());
    }

    private Optional<KnownVendor> vendor() {
        try {
            return KnownVendor.at(baseUri().getHost());
        } catch (FreyaException notAUrl) {
            return Optional.empty();
        }
    }

    private static URI parse(String baseUrl) {
        try {
            var uri = new URI(baseUrl.strip());
            boolean web = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            if (web && uri.getHost() != null && uri.getPort() <= 65_535 && uri.getUserInfo() == null) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // Its message quotes the URL, which may hold a secret.
        }
        throw new FreyaException("the base URL " + (hasUnusableHost(baseUrl) ? HOST_RULE : URL_RULE));
    }

    static boolean hasUnusableHost(String baseUrl) {
        return baseUrl.strip().matches("(?i)https?://[\\w.-]*[_\\p{L}&&[^a-z]][\\w\\p{L}.-]*(:\\d+)?([/?].*)?");
    }

    /** Leaves the key out, so that it cannot reach a log by accident. */
    @Override
    public String toString() {
        return id + " (" + protocol + ")";
    }
}
