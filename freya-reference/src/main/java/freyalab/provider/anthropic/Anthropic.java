package freyalab.provider.anthropic;

import freyalab.config.Endpoint.Protocol;
import freyalab.provider.ModelCall;
import freyalab.provider.ReplyBuilder;
import freyalab.provider.Vendor;
import java.net.URI;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Anthropic's protocol: {@code /v1/messages}. */
public final class Anthropic implements Vendor {
    private static final String VERSION = "2023-06-01";

    @Override
    public Protocol protocol() {
        return Protocol.ANTHROPIC;
    }

    @Override
    public URI uri(ModelCall call) {
        URI base = call.baseUri();
        String path = base.getRawPath().replaceFirst("(/v1(/messages)?)?/*$", "");
        String query = base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
        return URI.create(base.getScheme() + "://" + base.getRawAuthority() + path + "/v1/messages" + query);
    }

    @Override
    public Map<String, String> headers(String apiKey) {
        return apiKey.isEmpty()
                ? Map.of("anthropic-version", VERSION)
                : Map.of("anthropic-version", VERSION, "x-api-key", apiKey);
    }

    @Override
    public ObjectNode body(ModelCall call) {
        return new AnthropicRequest(call).body();
    }

    @Override
    public ChunkReader chunkReader(ReplyBuilder reply) {
        return new AnthropicChunkReader(reply, () -> "");
    }

    @Override
    public ChunkReader chunkReader(ModelCall call, ReplyBuilder reply) {
        return new AnthropicChunkReader(reply, () -> ThinkingBinding.of(call).prefix());
    }
}
