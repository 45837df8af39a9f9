package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.agent.Agent;
import freyalab.agent.UserPipe;
import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.message.Request;
import freyalab.provider.ModelClient;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromptFilesTest {
    private static final String BUILT_IN = Prompts.builtIn().get("system");
    private static final String BRACES = "Hi {name}: {\"a\":1} {{x}} \\{text} cost $5 C:\\new";

    private final PromptHome home;

    PromptFilesTest(@TempDir Path root) {
        home = new PromptHome(root);
    }

    @Test
    void personaFilesFollowTheSystemPromptInTheirOrderHoweverTheyWereSaved() {
        home.write("config/prompts/system.md", "Mine.");
        home.write("config/AGENTS.md", "six");
        home.write("config/TOOLS.md", "five");
        home.write("config/MEMORY.md", "\uFEFF \r\n");
        home.write("config/User.MD", "\uFEFFthree\r\n三\r\n");
        home.write("config/soul.md", "two");
        home.write("config/IDENTITY.md", "one");

        assertThat(home.system(home.start()))
                .isEqualTo("Mine.\n\n# IDENTITY\n\none\n\n# SOUL\n\ntwo\n\n# USER\n\nthree\n三"
                        + "\n\n# TOOLS\n\nfive\n\n# AGENTS\n\nsix");
        assertThat(home.warnings).isEmpty();
    }

    @Test
    void theSystemPromptOfAnOlderReleaseAndAPersonaArePlainText() {
        home.write("config/prompts/system.md", BRACES);
        home.write("config/SOUL.md", BRACES);

        assertThat(home.system(home.start())).isEqualTo(BRACES + "\n\n# SOUL\n\n" + BRACES);
    }

    @Test
    void aFileThatIsMadeEditedAndDeletedCountsFromTheNextTurn() throws IOException {
        Freya freya = home.start();
        assertThat(home.system(freya)).isEqualTo(BUILT_IN);

        Path system = home.write("config/prompts/system.md", "one");
        Path soul = home.write("config/SOUL.md", "calm");
        assertThat(home.system(freya)).isEqualTo("one\n\n# SOUL\n\ncalm");

        var time = Files.getLastModifiedTime(system);
        Files.setLastModifiedTime(Files.writeString(system, "two"), time);
        assertThat(home.system(freya)).startsWith("two");

        Files.delete(system);
        Files.delete(soul);
        assertThat(home.system(freya)).isEqualTo(BUILT_IN);
    }

    @Test
    void aBadFileLeavesTheLastGoodTextAndWarnsOnce() throws IOException {
        Path soul = home.write("config/SOUL.md", "calm");
        Freya freya = home.start();
        Files.write(soul, new byte[] {(byte) 0xC4, (byte) 0xE3});
        home.write("config/USER.md", "Ann");

        home.system(freya);
        assertThat(home.system(freya)).contains("calm", "Ann");
        assertThat(home.warnings).containsExactly("SOUL.md was not loaded: " + soul + " is not UTF-8 text");
    }

    @Test
    void aFileWithNearlyTheRightNameOrPlaceIsNamed() {
        List<String> misnamed = List.of("SOUL.md.txt", "IDENTIY.md", "prompts/USER.md", "prompts/summarize.md");
        misnamed.forEach(name -> home.write("config/" + name, "ignored"));
        List.of("SOUL.md.bak", "tools.json", "notes.md").forEach(name -> home.write("config/" + name, "ignored"));

        assertThat(home.system(home.start())).isEqualTo(BUILT_IN);
        assertThat(home.warnings)
                .allMatch(warning -> warning.contains("would be ignored; rename it to"))
                .map(warning -> warning.substring(0, warning.indexOf(' ')))
                .containsExactlyInAnyOrderElementsOf(misnamed);
    }

    @Test
    void aWrongTemplateStopsTheStartButLaterOnlyWarns() {
        home.write("config/SOUL.md", "calm");
        home.write("config/prompts/persona-section.md", "<{name}>{text}");
        Freya freya = home.start();

        Path file = home.write("config/prompts/persona-section.md", "\uFEFF\r\n{name}\r\n{text_content}");
        String error = file + ", line 3: unknown placeholder {text_content}";
        assertThat(home.system(freya)).endsWith("<SOUL>calm");
        assertThat(home.warnings).singleElement().asString().contains(error);
        assertThatThrownBy(home::start).hasMessageStartingWith(error);

        home.write("config/prompts/persona-section.md", "# {name}");
        assertThatThrownBy(home::start).hasMessageEndingWith("must have the placeholder {text}");
    }

    @Test
    void aTurnKeepsItsVersionOfEveryPromptWhileAnotherSessionGetsTheEdit() {
        var duringFirstCall = new AtomicReference<Runnable>(() -> {});
        home.memory.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            duringFirstCall.getAndSet(() -> {}).run();
            return client.stream(model, request, listener, cancellation);
        });
        var model = new Model(home.memory.provider().model().endpoint(), "text", Map.of("toolProtocol", "text"));
        Freya freya = home.builder(model)
                .workspace(home.path("workspace"))
                .maxSteps(1)
                .build();
        markAll("OLD");
        duringFirstCall.set(() -> {
            markAll("NEW");
            try (Session other = freya.sessions().open("other")) {
                freya.agent().run(other, "hello", UserPipe.NONE);
            }
        });

        List<String> first = systemsOf(home.turn(freya, "List my files"));
        List<String> second = systemsOf(home.turn(freya, "List my files"));

        assertThat(first).hasSize(3);
        assertThat(first.get(0)).as("the other session").contains("NEW system", "NEW SOUL", "NEW text-react");
        assertThat(first.get(1)).contains("OLD system", "OLD SOUL", "OLD text-react");
        assertThat(first.get(2)).contains("OLD system", "OLD step-limit").doesNotContain("NEW");
        assertThat(second.get(1)).contains("NEW system", "NEW step-limit").doesNotContain("OLD");
    }

    @Test
    void compactionUsesTheEditedPrompts() {
        Freya freya = home.start();
        home.system(freya);
        home.system(freya);
        markAll("NEW");

        Agent agent = freya.agent();
        try (Session session = freya.sessions().open("s")) {
            assertThat(agent.compact(session, new Cancellation())).isPresent();
        }

        assertThat(systemsOf(home.memory.provider().requests())).anyMatch(text -> text.contains("NEW summarise"));
        assertThat(home.system(freya)).contains("NEW summary-heading");
    }

    private void markAll(String mark) {
        home.write("config/SOUL.md", mark + " SOUL");
        for (String name : List.of("system", "step-limit", "summarise", "summary-heading", "text-react")) {
            home.write("config/" + Prompts.pathOf(name), Prompts.builtIn().get(name) + "\n" + mark + " " + name);
        }
    }

    private static List<String> systemsOf(List<Request> requests) {
        return requests.stream()
                .map(request -> request.messages().get(0).content())
                .toList();
    }
}
