package freyalab.provider.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint.Protocol;
import freyalab.provider.ModelCall;
import freyalab.provider.ReplyBuilder;
import freyalab.provider.Vendor;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Gemini's protocol: {@code :streamGenerateContent}. */
public final class Gemini implements Vendor {
    @Override
    public Protocol protocol() {
        return Protocol.GEMINI;
    }

    @Override
    public URI uri(ModelCall call) {
        URI base = call.baseUri();
        String path = base.getRawPath().replaceFirst("(/v1(beta)?(/models(/.*)?)?)?/*$", "");
        String model = URLEncoder.encode(call.model().id().replaceFirst("^models/", ""), UTF_8);
        String query = base.getRawQuery() == null ? "" : base.getRawQuery();
        String kept = Stream.of(query.split("&"))
                .filter(parameter -> !parameter.isEmpty() && !parameter.startsWith("alt="))
                .map(parameter -> "&" + parameter)
                .collect(Collectors.joining());
        return URI.create(base.getScheme() + "://" + base.getRawAuthority() + path + "/v1beta/models/" + model
                + ":streamGenerateContent?alt=sse" + kept);
    }

    @Override
    public Map<String, String> headers(String apiKey) {
        return apiKey.isEmpty() ? Map.of() : Map.of("x-goog-api-key", apiKey);
    }

    @Override
    public ObjectNode body(ModelCall call) {
        return new GeminiRequest(call).body();
    }

    @Override
    public ChunkReader chunkReader(ReplyBuilder reply) {
        return new GeminiChunkReader(reply);
    }
}
