package freyalab.cli.audit;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.agent.Home;
import freyalab.kit.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A home for {@code ./lab chat}, if that is the agent. Its only models are on the audit's server, so the user's own
 * models, keys and sessions are out of reach.
 */
final class ReferenceHome {
    /** The default time-out of 90 s is longer than an audit waits. */
    private static final String PROVIDERS = """
            [{"id": "audit", "type": "%s", "baseURL": "%s/v1",
              "models": [{"id": "first", "timeout": 10000}, {"id": "second", "timeout": 10000}]}]
            """;

    /** With two models, the fallback chain is audited too. */
    private static final String CHAIN = """
            {"models": {"default": [{"provider": "audit", "model": "first"}, {"provider": "audit", "model": "second"}]}}
            """;

    private ReferenceHome() {}

    static void create(Path folder, Protocol protocol, String origin) throws IOException {
        var home = new Home(folder);
        Path config = Files.createDirectories(home.config());
        Files.writeString(config.resolve("providers.json"), Text.format(PROVIDERS, protocol.id(), origin));
        Files.writeString(config.resolve("freya.json"), CHAIN);
        Files.createDirectory(home.workspace());
    }
}
