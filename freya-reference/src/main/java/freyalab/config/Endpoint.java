package freyalab.config;

import freyalab.support.FreyaException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;

/**
 * Where a provider's models are served.
 *
 * @param apiKey empty for a server that needs none
 * @param keySetting where the key comes from, in words for an error message, such as {@code FREYA_API_KEY}
 */
public record Endpoint(String id, Protocol protocol, String baseUrl, String apiKey, String keySetting) {
    static final String KEY_VARIABLE = "FREYA_API_KEY";
    static final String URL_RULE = "must look like https://host/path or http://host:port/path, with no password in it";

    /** The wire format that a server speaks. */
    public enum Protocol {
        OPENAI,
        GEMINI;

        /** The base URL of the vendor whose format it is. */
        public String vendorUrl() {
            return this == OPENAI ? "https://api.openai.com/v1" : "https://generativelanguage.googleapis.com";
        }
    }

    /**
     * A server that the user has named directly. Its key is {@code FREYA_API_KEY}, never one from the configuration.
     *
     * @throws FreyaException if the base URL is not one
     */
    public static Endpoint at(Protocol protocol, String baseUrl, Map<String, String> env) {
        String key = env.getOrDefault(KEY_VARIABLE, "").strip();
        return new Endpoint(parse(baseUrl).getHost(), protocol, baseUrl, key, KEY_VARIABLE);
    }

    /** @throws FreyaException if the base URL is not one */
    public URI baseUri() {
        return parse(baseUrl);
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
        throw new FreyaException("the base URL " + URL_RULE);
    }

    /** Leaves the key out, so that it cannot reach a log by accident. */
    @Override
    public String toString() {
        return id + " (" + protocol + ")";
    }
}
