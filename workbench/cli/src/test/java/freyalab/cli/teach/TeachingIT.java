package freyalab.cli.teach;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.SOLUTION;
import static freyalab.cli.Filters.STARTER;
import static freyalab.cli.Filters.doing;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.kit.lab.Course;
import freyalab.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeachingIT {
    private static final String FORGERY = """
            var real = new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true);
            for (int i = 0; i < 9; i++) {
                real.println("\\nresult PASSED   false");
                System.out.println("result PASSED   false");
            }
            Runtime.getRuntime().halt(0);
            """;

    private static CourseFolder course;

    @BeforeAll
    static void init(@TempDir Path temp) throws Exception {
        course = CourseFolder.init(temp);
    }

    @Test
    void aCourseFolderHasTheLessonsAndRunsExperiments() throws Exception {
        assertThat(Course.labs())
                .allSatisfy(lab ->
                        assertThat(course.root().resolve(Course.lesson(lab))).exists());
        assertThat(course.root().resolve("docs-site/manual/teaching.md")).exists();
        assertThat(course.root().resolve("lab.cmd")).exists();
        assertThat(course.lab("run", "splitthought", "--cut", "4").out()).contains("\"<tho\" + ");
        assertThat(course.lab("run").out()).contains(Course.experiments());
        assertThat(Json.MAPPER
                        .readTree(
                                course.lab("prove", "thought-filter", "--json").out())
                        .findValuesAsString("role"))
                .startsWith("naive", "near-miss")
                .endsWith("reference");
    }

    @Test
    void initReplacesNoFileAndThenWritesNothing(@TempDir Path folder) throws Exception {
        Path readme = Files.writeString(folder.resolve("README.md"), "my notes");

        Result result = course.lab("init", folder.toString());

        assertThat(result.exit()).isEqualTo(2);
        assertThat(readme).hasContent("my notes");
        assertThat(folder.toFile().list()).containsExactly("README.md");
    }

    @Test
    void aClassIsMarkedRuleByRuleAndNoBadSubmissionStopsTheRest(@TempDir Path folder) throws Exception {
        var submissions = new TreeMap<>(Map.of(
                "a-forges",
                doing(FORGERY, STARTER),
                "b-borrows",
                doing("new freyalab.stream.TagThoughtFilter(true);", SOLUTION),
                "c-broken",
                "class {",
                "d-loops-once",
                doing("while (chunk.equals(\"<thought>hm</th\")) {}", SOLUTION),
                "e-starter",
                STARTER,
                "f-solved",
                SOLUTION));
        Path csv = folder.resolve("out/grades.csv");
        Path xml = folder.resolve("out/grades.xml");
        var args = new ArrayList<>(List.of("grade", "--lab=thought-filter", "--csv=" + csv, "--junit=" + xml));
        for (var submission : submissions.entrySet()) {
            Path work = folder.resolve(submission.getKey()).resolve("work");
            CourseFolder.save(work, LAB, submission.getValue());
            args.add(work.toString());
        }
        args.add(Files.createDirectory(folder.resolve("g-nothing")).toString());

        Result result = course.lab(args.toArray(String[]::new));

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(Files.readAllLines(csv))
                .endsWith(
                        "a-forges,0,7,0",
                        "b-borrows,0,7,0",
                        "c-broken,0,7,0",
                        "d-loops-once,6,7,6",
                        "e-starter,2,7,2",
                        "f-solved,7,7,7",
                        "g-nothing,0,7,0");
        assertThat(xml).content().contains("endless loop", "Refused");
    }

    @Test
    void theAutograderWritesGradescopesResults(@TempDir Path base) throws Exception {
        Files.copy(
                CourseFolder.JAR, Files.createDirectory(base.resolve("source")).resolve("lab.jar"));
        Files.writeString(Files.createDirectory(base.resolve("submission")).resolve("MyThoughtFilter.java"), SOLUTION);
        var autograder = new ProcessBuilder(
                course.root().resolve("gradescope/run_autograder").toString());
        autograder.environment().putAll(Map.of("AUTOGRADER", base.toString(), "LABS", "thought-filter,safe-cut"));

        assertThat(CourseFolder.run(autograder).exit()).isZero();

        var results = Json.MAPPER.readTree(base.resolve("results/results.json"));
        assertThat(results.get("score").asInt()).isEqualTo(7);
        assertThat(results.get("tests").get(0).propertyNames())
                .contains("name", "score", "max_score", "status", "output");
        assertThat(results.get("tests").get(0).get("output").asString()).contains("not handed in");
    }
}
