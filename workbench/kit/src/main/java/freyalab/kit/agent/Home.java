package freyalab.kit.agent;

import freyalab.Freya;
import freyalab.FreyaBuilder;
import freyalab.config.Config;
import freyalab.kit.office.OfficeTools;
import freyalab.kit.office.Outbox;
import freyalab.session.FileStorage;
import freyalab.session.Storage;
import java.nio.file.Path;
import java.util.Map;

/** The folder that holds an agent's configuration, data and workspace. Nothing in it is created until it is needed. */
public record Home(Path root) {
    public Home {
        root = root.toAbsolutePath();
    }

    /** {@code $FREYA_LAB_HOME}, or else {@code ~/.freya-lab}. */
    public static Home of(Map<String, String> env) {
        String named = env.getOrDefault("FREYA_LAB_HOME", "");
        return new Home(named.isBlank() ? Path.of(System.getProperty("user.home"), ".freya-lab") : Path.of(named));
    }

    public Path config() {
        return root.resolve("config");
    }

    public Path skills() {
        return root.resolve("skills");
    }

    public Path workspace() {
        return root.resolve("workspace");
    }

    public Path chatHistory() {
        return root.resolve("data/chat-history");
    }

    public Storage sessions() {
        return new FileStorage(root.resolve("data/sessions"));
    }

    /** An agent with the course's tools, whose files, mail and request log are here. Its parts say where sessions go. */
    public FreyaBuilder agent(Config config) {
        FreyaBuilder agent = Freya.using(config)
                .workspace(workspace())
                .toolbox(OfficeTools.box(Outbox.file(root.resolve("data/outbox.jsonl"))));
        return config.logRequests() ? agent.requestLog(root.resolve("data/logs")) : agent;
    }
}
