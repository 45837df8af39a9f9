package freyalab.provider.openai;

import freyalab.config.Endpoint.Protocol;
import freyalab.config.ModelOptions;
import freyalab.provider.ModelCall;
import freyalab.provider.ReplyBuilder;
import freyalab.provider.Vendor;
import java.net.URI;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** OpenAI's protocol: {@code /chat/completions}. */
public final class OpenAi implements Vendor {
    @Override
    public Protocol protocol() {
        return Protocol.OPENAI;
    }

    @Override
    public URI uri(ModelCall call) {
        URI base = call.baseUri();
        String path = base.getRawPath().replaceFirst("(/chat/completions)?/*$", "");
        String query = base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
        return URI.create(base.getScheme() + "://" + base.getRawAuthority() + path + "/chat/completions" + query);
    }

    @Override
    public Map<String, String> headers(String apiKey) {
        return apiKey.isEmpty() ? Map.of() : Map.of("authorization", "Bearer " + apiKey);
    }

    /** Azure takes a key in its own header, and a Microsoft Entra token, which is a JWT, as a bearer token. */
    @Override
    public Map<String, String> headers(ModelCall call, String apiKey) {
        boolean ownHeader = call.isOn(ModelOptions.API_KEY_HEADER) && !apiKey.isEmpty() && !apiKey.startsWith("eyJ");
        return ownHeader ? Map.of("api-key", apiKey) : headers(apiKey);
    }

    @Override
    public ObjectNode body(ModelCall call) {
        return new OpenAiRequest(call).body();
    }

    @Override
    public ChunkReader chunkReader(ReplyBuilder reply) {
        return new OpenAiChunkReader(reply);
    }
}
