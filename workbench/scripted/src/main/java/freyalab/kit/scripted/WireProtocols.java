package freyalab.kit.scripted;

import java.util.List;
import java.util.Map;

/** The protocols that the scripted provider speaks. */
final class WireProtocols {
    /** The first that owns a request gets it. The last one also reports a path that belongs to none. */
    static final List<WireProtocol> ALL = List.of(new AnthropicProtocol(), new GeminiProtocol(), new OpenAiProtocol());

    private WireProtocols() {}

    static WireProtocol at(String path, Map<String, String> headers) {
        return ALL.stream().filter(wire -> wire.owns(path, headers)).findFirst().orElse(ALL.get(ALL.size() - 1));
    }
}
