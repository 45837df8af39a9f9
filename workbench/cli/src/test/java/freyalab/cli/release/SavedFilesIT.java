package freyalab.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.Request;
import freyalab.support.Json;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What users stored with the release works unchanged under today's jar. */
class SavedFilesIT {
    /** The release taught these wrongly, or not at all. The changelog names each of them. */
    private static final List<String> RULES_MADE_STRICTER = List.of(
            "unanswered-stays-apart",
            "last-resort",
            "tells-its-health",
            "out-ends",
            "not-a-bad-request",
            "beyond-doubt",
            "only-mentioned");

    private static CourseFolder course;

    @BeforeAll
    static void makeACourse(@TempDir Path temp) throws Exception {
        course = CourseFolder.init(temp);
        Release.copy("work", course.root().resolve("work"));
    }

    @Test
    void everyLabIsStillPassedAndFailsOnlyTheRulesThatWereMadeStricter() throws Exception {
        List<String> ids = Files.readAllLines(Release.FILES.resolve("rules.txt")).stream()
                .map(line -> line.split(" ")[0])
                .toList();

        assertThat(Json.MAPPER.readTree(course.lab("list", "--json").out()).valueStream())
                .filteredOn(lab -> lab.path("status").asString().equals("passed"))
                .extracting(lab -> lab.path("id").asString())
                .containsExactlyInAnyOrderElementsOf(ids);
        var failed = new ArrayList<String>();
        for (String chapter :
                ids.stream().map(id -> id.split("/")[0]).distinct().toList()) {
            Result checked = course.lab("check", chapter);
            // Of the stricter rules only last-resort, in chapter 1, is a core rule.
            assertThat(checked.exit()).as(checked.out() + checked.err()).isEqualTo(chapter.equals("ch01") ? 1 : 0);
            Pattern.compile("FAIL +(\\S+)").matcher(checked.out()).results().forEach(rule -> failed.add(rule.group(1)));
        }
        assertThat(failed).containsExactlyInAnyOrderElementsOf(RULES_MADE_STRICTER);
    }

    @Test
    void theAgentRunsOnAllOfTheSavedSolutions() throws Exception {
        Result asked = course.lab("ask", "--mine", "--model", "scripted", "Read notes.txt");
        Result exam = course.lab("chaos", "--mine", "--runs", "20");

        assertThat(asked.out()).as(asked.err()).contains("High tide is at six");
        assertThat(exam.exit()).as(exam.out() + exam.err()).isZero();
    }

    @Test
    void aSessionGoesOnUnderItsConfiguration() throws Exception {
        Path home = Release.copy("home", course.root().resolveSibling("home"));
        Path session = home.resolve("data/sessions/trip.jsonl");
        Path outbox = home.resolve("data/outbox.jsonl");
        String sessionBefore = Files.readString(session);
        String outboxBefore = Files.readString(outbox);
        var provider = ScriptedProvider.demo().recording();

        try (var server = ScriptedServer.start(provider, 0)) {
            Path providers = home.resolve("config/providers.json");
            String port = String.valueOf(URI.create(server.baseUrl()).getPort());
            Files.writeString(providers, Files.readString(providers).replace("PORT", port));
            Result asked = course.lab("ask", "--session", "trip", "-y", "Read my mail and do what it says");
            assertThat(asked.exit()).as(asked.err()).isZero();
        }

        Request first = provider.requests().get(0);
        assertThat(first.messages().get(0).content()).contains("harbour master", "My name is Freya");
        assertThat(first.parameters()).containsEntry("maxTokens", 300);
        assertThat(session).content().startsWith(sessionBefore);
        assertThat(outbox).content().isEqualTo(outboxBefore + outboxBefore);
        JsonNode messages = Json.MAPPER.readTree(
                course.lab("sessions", "show", "trip", "--json").out());
        assertThat(messages.findValuesAsString("content"))
                .startsWith(sessionBefore
                        .lines()
                        .map(Json.MAPPER::readTree)
                        .filter(line -> line.has("role"))
                        .map(line -> line.path("content").asString())
                        .toArray(String[]::new));
    }
}
