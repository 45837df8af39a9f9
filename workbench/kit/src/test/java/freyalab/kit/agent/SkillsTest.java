package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.agent.UserPipe;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.session.Session;
import freyalab.support.Json;
import freyalab.tool.ToolPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SkillsTest {
    private final PromptHome home;
    private Runnable beforeCall = () -> {};
    private int sessions;

    SkillsTest(@TempDir Path root) {
        home = new PromptHome(root);
    }

    @Test
    void thePromptListsNamesAndDescriptionsOnlyAndFollowsEdits() throws IOException {
        Freya freya = home.start();
        assertThat(home.turn(freya, "hello").get(0).tools()).isEmpty();

        Path flat = home.write("skills/z.md", "\uFEFF---\r\nid: bills\r\ndescription: Costs $5 {x}\r\n---\r\nBODY");
        home.write("skills/tides/skill.md", skill("tides", "BODY"));
        home.write("skills/deploy/SKILL.md", "---\ndescription: d\ndisable-model-invocation: true\n---\n");
        home.write("skills/drop/SKILL.md", "---\ndescription: d\ndisable_model_invocation: Yes\n---\n");
        List.of("README.md", "LICENSE", ".DS_Store", "old.md.bak").forEach(name -> home.write("skills/" + name, "x"));
        Request request = home.turn(freya, "hello").get(0);

        assertThat(request.messages().get(0).content())
                .endsWith("\n\n- bills: Costs $5 {x}\n- tides: About tides.")
                .doesNotContain("BODY");
        assertThat(request.tools()).map(ToolSpec::name).contains("load_skill");
        assertThat(home.warnings).isEmpty();

        Files.delete(flat);
        assertThat(home.system(freya)).doesNotContain("bills");
    }

    @Test
    void eachBadSkillIsNamedOnceAndTheOthersLoad() {
        home.write("skills/a/SKILL.md", skill("tides", "first"));
        home.write("skills/b.md", skill("Tides", "second"));
        Path broken = home.write("skills/c.md", "---\nname: c\ndescription: Use when: asked\n---\n");
        home.write("skills/d/SKILL.md.txt", skill("d", ""));
        home.write("skills/e.zip", "");
        Freya freya = home.start();
        home.system(freya);

        assertThat(home.system(freya)).endsWith("\n\n- tides: About tides.");
        assertThat(home.warnings)
                .satisfiesExactly(
                        warning -> assertThat(warning).contains(broken + ", line 3:", "in quotes"),
                        warning -> assertThat(warning).contains("d/SKILL.md", "does not exist"),
                        warning -> assertThat(warning).contains("e.zip is neither"),
                        warning -> assertThat(warning).contains("b.md was not loaded", "is also named"));
    }

    @Test
    void aSkillThatBreaksKeepsItsLastGoodText() {
        home.write("skills/a.md", skill("tides", ""));
        Freya freya = home.start();
        home.write("skills/a.md", "---\nname: [");

        assertThat(home.system(freya)).contains("- tides:");
        assertThat(home.warnings).hasSize(1);
    }

    @Test
    void noSkillIsListedIfTheToolIsNotAllowed() {
        home.write("skills/a.md", skill("tides", ""));
        home.memory.wrap(ToolPolicy.SLOT, policy -> policy.narrowedTo(List.of("read_file")));

        assertThat(home.system(home.start())).doesNotContain("tides", "load_skill");
    }

    @Test
    void skillsInTheConfigFolderAreNamed() {
        home.write("config/skills/a.md", skill("tides", ""));
        home.system(home.start());

        assertThat(home.warnings).singleElement().asString().endsWith("move it to " + home.path("skills"));
    }

    @Test
    void theToolGivesTheBodyOfTheTurnsVersionAndTheFiles() {
        home.write("skills/tides/SKILL.md", skill("tides", "Use {table}."));
        home.write("skills/tides/references/table.md", "\uFEFF06:40\r\n");
        home.write("skills/tides/.env", "KEY=1");
        beforeCall = () -> home.write("skills/tides/SKILL.md", skill("tides", "Edited."));

        assertThat(load(Map.of("name", "Tides")))
                .isEqualTo(
                        "Use {table}.\n\n[To read one of this skill's files, pass it as file:]\nreferences/table.md");
        assertThat(load(Map.of("name", "tides", "file", "references/table.md"))).isEqualTo("06:40\n");
    }

    @Test
    void aWrongArgumentIsExplainedWithNoHostPath() {
        home.write("skills/tides/SKILL.md", skill("tides", "Body"));
        home.write("skills/tides/logo.png", "\0");
        home.write("skills/tides/.env", "KEY=1");
        home.write("skills/flat.md", skill("flat", "Body"));
        Path secret = home.write("config/keys.json", "KEY=1");

        Map.of(
                        Map.of("name", "../invented"), "name must be one of: flat, tides",
                        Map.of("name", "flat", "file", "tides/.env"), "has no files",
                        Map.of("name", "tides", "file", "nothing.md"), "nothing.md does not exist",
                        Map.of("name", "tides", "file", "logo.png"), "not UTF-8 text",
                        Map.of("name", "tides", "file", ".env"), "hidden",
                        Map.of("name", "tides", "file", "../../config/keys.json"), "inside the skill's folder",
                        Map.of("name", "tides", "file", secret.toString()), "inside the skill's folder",
                        Map.of("name", "tides", "part", 2), "from 1 to 1",
                        Map.of("name", "tides", "part", Long.MAX_VALUE), "from 1 to 1")
                .forEach((arguments, error) -> assertThat(load(arguments))
                        .contains(error)
                        .doesNotContain("KEY", home.path("").toString()));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSkillMayBeALinkButNoLinkLeadsOutOfIt() throws IOException {
        home.write("elsewhere/SKILL.md", skill("tides", "Body"));
        home.write("elsewhere/a.md", "A");
        Files.createSymbolicLink(home.path("elsewhere/out.md"), home.write("config/keys.json", "KEY=1"));
        Files.createSymbolicLink(home.path("elsewhere/in.md"), home.write("elsewhere/.env", "KEY=1"));
        Files.createSymbolicLink(Files.createDirectory(home.path("skills")).resolve("tides"), home.path("elsewhere"));

        assertThat(load(Map.of("name", "tides"))).endsWith(":]\na.md");
        assertThat(load(Map.of("name", "tides", "file", "a.md"))).isEqualTo("A");
        assertThat(load(Map.of("name", "tides", "file", "out.md"))).contains("inside the skill's folder");
        assertThat(load(Map.of("name", "tides", "file", "in.md"))).contains("hidden");
    }

    @Test
    void aLongSkillComesInPartsAndLosesNothing() {
        String body =
                IntStream.range(0, 2_000).mapToObj(n -> "Step " + n + "\n").collect(Collectors.joining())
                        + "🌊".repeat(12_000);
        home.write("skills/long.md", skill("long", body));

        List<String> parts = IntStream.rangeClosed(1, 3)
                .mapToObj(part -> load(Map.of("name", "long", "part", part)))
                .toList();

        assertThat(parts.get(0)).endsWith("\n\n[This is part 1 of 3. Call load_skill again with part 2 for more.]");
        assertThat(String.join("", parts).replaceAll("\n\\[This is part.*?]", ""))
                .isEqualTo(body);
    }

    /** The result of one call, in a new agent whose loop makes only that call. */
    private String load(Map<String, ?> arguments) {
        var call = new ToolCall("1", "load_skill", Json.MAPPER.writeValueAsString(arguments));
        home.memory.with(Loop.SLOT, conversation -> {
            beforeCall.run();
            conversation.run(List.of(call));
            return Finish.STOP;
        });
        home.memory.provider().window(100_000);
        try (Freya freya = home.start();
                Session session = freya.sessions().open("s" + sessions++)) {
            freya.agent().run(session, "Go", UserPipe.NONE);
            List<Message> transcript = session.transcript();
            return transcript.get(transcript.size() - 1).content();
        }
    }

    private static String skill(String name, String body) {
        return "---\nname: " + name + "\ndescription: About " + name + ".\n---\n" + body;
    }
}
