package freyalab.kit.agent;

import freyalab.Freya;
import freyalab.FreyaBuilder;
import freyalab.agent.UserPipe;
import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.message.Request;
import freyalab.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A home whose files a test edits, and the real agent on it. */
final class PromptHome {
    final InMemoryAgent memory = new InMemoryAgent();
    final List<String> warnings = new ArrayList<>();
    private final Home home;

    PromptHome(Path root) {
        home = new Home(root);
        memory.provider().recording();
    }

    Path path(String inHome) {
        return home.root().resolve(inHome);
    }

    Path write(String inHome, String text) {
        try {
            Files.createDirectories(path(inHome).getParent());
            return Files.writeString(path(inHome), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    FreyaBuilder builder(Model model) {
        return memory.using(model)
                .prompts(Prompts.loadIfPresent(home.config()))
                .skills(home.skills())
                .warnings(warnings::add);
    }

    Freya start() {
        return builder(memory.provider().model()).build();
    }

    /** The requests of one turn. */
    List<Request> turn(Freya freya, String prompt) {
        int before = memory.provider().requests().size();
        try (Session session = freya.sessions().open("s")) {
            freya.agent().run(session, prompt, UserPipe.NONE);
        }
        return memory.provider().requests().stream().skip(before).toList();
    }

    /** The system message of the next turn. */
    String system(Freya freya) {
        return turn(freya, "hello").get(0).messages().get(0).content();
    }
}
