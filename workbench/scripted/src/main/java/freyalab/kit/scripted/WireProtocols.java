package freyalab.kit.scripted;

import java.util.List;

/** The protocols that the scripted provider speaks. */
final class WireProtocols {
    /** The first one also reports a path that belongs to none. */
    static final List<WireProtocol> ALL = List.of(new OpenAiProtocol(), new GeminiProtocol());

    private WireProtocols() {}

    static WireProtocol at(String path) {
        return ALL.stream()
                .filter(wire -> path.startsWith(wire.basePath() + "/"))
                .findFirst()
                .orElse(ALL.get(0));
    }
}
