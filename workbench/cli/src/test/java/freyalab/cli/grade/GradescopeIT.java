package freyalab.cli.grade;

import static freyalab.cli.Filters.SOLUTION;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.download.Tree;
import freyalab.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The layout and the fields are those of Gradescope's "Autograder Specifications". */
class GradescopeIT {
    private static Path base;

    /** Makes the bundle with the manual's command, and lays it out as the service does. */
    @BeforeAll
    static void upload(@TempDir Path temp) throws Exception {
        CourseFolder course = CourseFolder.init(temp);
        String zipCommand = Files.readAllLines(course.root().resolve("docs-site/manual/teaching.md")).stream()
                .filter(line -> line.contains("`zip -j "))
                .findFirst()
                .orElseThrow()
                .split("`", -1)[1];
        var zip = new ProcessBuilder("sh", "-c", zipCommand + " && unzip autograder.zip -d ../source");
        assertThat(CourseFolder.run(zip.directory(course.root().toFile())).exit())
                .isZero();
        try (var bundle = new ZipFile(course.root().resolve("autograder.zip").toFile())) {
            assertThat(bundle.stream().map(ZipEntry::getName))
                    .containsExactlyInAnyOrder("setup.sh", "run_autograder", "lab.jar");
        }
        base = temp;
        Files.copy(base.resolve("source/run_autograder"), base.resolve("run_autograder"));
        Tree.of("MyThoughtFilter.java", SOLUTION).writeFolder(base.resolve("submission"));
    }

    @Test
    void theResultsHaveThePublishedFieldsAndNoSeed() throws Exception {
        JsonNode results = run(0, Map.of("LABS", "thought-filter,safe-cut", "SEED", "987654"));

        assertThat(results.get("score").asInt()).isEqualTo(5);
        assertThat(results.propertyNames())
                .isSubsetOf("score", "output", "output_format", "stdout_visibility", "tests");
        assertThat(results.get("tests")).isNotEmpty().allSatisfy(test -> {
            assertThat(test.propertyNames())
                    .containsExactly("name", "score", "max_score", "status", "output", "output_format");
            assertThat(List.of(test.get("score"), test.get("max_score"))).allMatch(JsonNode::isNumber);
        });
        assertThat(results.toString()).contains("not handed in").doesNotContain("987654");
    }

    @Test
    void resultsAreWrittenWithTheCauseWhenGradingStops() throws Exception {
        assertThat(run(2, Map.of("LABS", "thought-filtr")).get("output").asString())
                .contains("not your mark", "Did you mean thought-filter?");
        assertThat(run(1, Map.of("JAVA_TOOL_OPTIONS", "-Xmx1k")).get("output").asString())
                .contains("not your mark", "Java did not start");
    }

    private static JsonNode run(int exitCode, Map<String, String> settings) throws Exception {
        var autograder = new ProcessBuilder(base.resolve("run_autograder").toString()).directory(base.toFile());
        autograder.environment().putAll(settings);
        autograder.environment().put("AUTOGRADER", base.toString());

        assertThat(CourseFolder.run(autograder).exit()).isEqualTo(exitCode);
        return Json.MAPPER.readTree(base.resolve("results/results.json"));
    }
}
