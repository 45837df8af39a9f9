package freyalab.config;

/**
 * Where a provider's models are served.
 *
 * @param apiKey empty for a server that needs none
 * @param keySetting where the key comes from, in words for an error message, such as {@code FREYA_API_KEY}
 */
public record Endpoint(String id, Protocol protocol, String baseUrl, String apiKey, String keySetting) {
    /** The wire format that a server speaks. */
    public enum Protocol {
        OPENAI,
        GEMINI
    }

    /** Leaves the key out, so that it cannot reach a log by accident. */
    @Override
    public String toString() {
        return id + " (" + protocol + ")";
    }
}
