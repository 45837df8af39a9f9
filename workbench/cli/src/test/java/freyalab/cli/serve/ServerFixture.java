package freyalab.cli.serve;

import freyalab.cli.agent.AgentOptions;
import freyalab.cli.agent.JsonAnswers;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** A server in this JVM, with a home of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ServerFixture {
    static final String KEY = "sk-test-Zq81mXw4Tt07LbNc55";
    static final Duration NEVER = Duration.ofHours(1);

    @TempDir
    Path home;

    Optional<JsonAnswers> schema = Optional.empty();
    InspectorServer server;
    Browser browser;

    void serve(Limits limits, String... flags) {
        var setup = CommandLine.populateCommand(new AgentOptions(), flags)
                .resolve(Map.of("FREYA_LAB_HOME", home.toString(), "FREYA_API_KEY", KEY));
        server = new InspectorServer(setup, schema, new Work(home.resolve("work")), Optional.empty(), 0, limits);
        browser = new Browser(URI.create(server.url()));
    }

    Path workspaceFile(String name, String content) throws IOException {
        return Files.writeString(
                Files.createDirectories(home.resolve("workspace")).resolve(name), content);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }
}
