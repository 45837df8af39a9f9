package freyalab.cli.course;

import static freyalab.cli.CourseFolder.JAR;
import static freyalab.cli.course.Folders.refused;
import static freyalab.cli.course.Folders.run;
import static freyalab.cli.course.Folders.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.cli.Filters;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InitIT {
    private static CourseFolder course;

    @TempDir
    Path temp;

    @BeforeAll
    static void init(@TempDir Path shared) throws Exception {
        course = CourseFolder.init(shared);
        course.save(Filters.LAB, Filters.SOLUTION);
    }

    static Stream<String> lessons() {
        return CourseFiles.paths().stream().filter(path -> path.matches("chapters/[^/]+/README.*"));
    }

    @Test
    void aCourseFolderHasTheManualAndRunsExperiments() throws Exception {
        assertThat(List.of("docs-site/manual/teaching.md", "lab.cmd", "README.zh-CN.md"))
                .allSatisfy(path -> assertThat(course.root().resolve(path)).exists());
        assertThat(course.root().resolve("gradescope/run_autograder")).isExecutable();
        assertThat(course.lab("run", "splitthought", "--cut", "4").out()).contains("\"<tho\" + ");
        assertThat(course.lab("run").out()).contains(Course.experiments());
        assertThat(Json.MAPPER
                        .readTree(succeeded(course.lab("prove", "thought-filter", "--json")))
                        .findValuesAsString("role"))
                .startsWith("naive", "near-miss")
                .endsWith("reference");
    }

    @Test
    void everyRelativeLinkLeadsToAFile() throws Exception {
        assertThat(Folders.linkTargets(course.root())).hasSizeGreaterThan(100).allMatch(Files::exists);
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void aLessonKeepsItsLinksAndHasNoMarkerAndNoCommandThatNeedsACheckout(String path) throws Exception {
        String lesson = Files.readString(course.root().resolve(path));

        assertThat(lesson)
                .contains(all("]\\([^)]+\\)", CourseFiles.read(path)))
                .contains("`./lab prove ch")
                .doesNotContain("<!--")
                .doesNotContainPattern("\\b(mvn|jbang|npm|git) |benchmarks/|\\.ci/");
        assertThat(all("(?<=```sh\\n)[^`]+", lesson).stream().flatMap(String::lines))
                .isNotEmpty()
                .allMatch(command -> command.startsWith("./lab "));
    }

    @Test
    void inAnotherFolderItReplacesNoFileAndThenWritesNothing() throws Exception {
        Files.copy(JAR, temp.resolve("lab.jar"));
        Path readme = Files.writeString(temp.resolve("README.md"), "my notes");

        assertThat(refused(run(JAR, "init", temp))).contains("README.md is in the way");

        assertThat(readme).hasContent("my notes");
        assertThat(temp.toFile().list()).containsExactlyInAnyOrder("README.md", "lab.jar");
    }

    @Test
    void aCheckoutIsNotUpgraded() throws Exception {
        Files.copy(JAR, temp.resolve("lab.jar"));
        Files.createDirectories(temp.resolve("workbench/cli"));
        Files.createDirectories(temp.resolve("chapters"));
        Files.writeString(temp.resolve("lab.cmd"), "a developer's change");

        assertThat(refused(run(JAR, "init", temp))).contains("lab.cmd is in the way");
    }

    /** The shell makes the names, so that they do not depend on the locale of this JVM. */
    @ParameterizedTest
    @CsvSource({"java!, \"!\"", "java!/course, \"!\"", "a:b, \":\"", "\\360\\237\\231\\202, character"})
    void aFolderThatJavaCannotRunFromIsRefusedByInitAndLaterByTheScript(String name, String named) throws Exception {
        Result init = shell("\"$JAVA\" -jar \"$JAR\" init \"$name\"", name);
        assertThat(refused(init)).contains("Java cannot run", named);
        assertThat(init.out()).as("the files written").isEmpty();

        String moved = "mkdir -p \"$name\"; cp \"$COURSE/lab\" \"$name\"; \"./$name/lab\"";
        assertThat(refused(shell(moved, name))).contains("Java cannot run", named);
    }

    @Test
    void aFolderWithEveryOtherOddCharacterWorks() throws Exception {
        String script = """
                "$JAVA" -jar "$JAR" init "$name" && cd "$name" && cp -R "$COURSE/work" . &&
                ./lab check thought-filter && ./lab ask --mine 'List my files' && ./lab upgrade
                """;

        assertThat(succeeded(shell(script, "a!b %%20#+;'\"$x&* \\350\\257\\276./ ends in a space ")))
                .contains("up to date");
    }

    @Test
    void theCourseIsFoundFromAnyFolderInside() throws Exception {
        for (String inside : List.of("work/ch08", "chapters/ch00-tokens")) {
            ProcessBuilder check = Folders.java(Path.of("../../lab.jar"), "check", "thought-filter");
            Path here = course.root().resolve(inside);

            succeeded(CourseFolder.run(check.directory(here.toFile())));

            assertThat(here.resolve("work")).doesNotExist();
        }
    }

    @Test
    void theScriptStartsWhateverTheMachinesJvmOptionsAre() throws Exception {
        ProcessBuilder check = course.command("check", "thought-filter");
        check.environment()
                .putAll(Map.of(
                        "JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -javaagent:missing.jar -Dhttp.agent='a b'",
                        "JDK_JAVA_OPTIONS", "--no-such-option 'unclosed",
                        "_JAVA_OPTIONS", "-Xms2g -Xmx1m -verbose:gc",
                        "CLASSPATH", "missing.jar"));

        assertThat(succeeded(CourseFolder.run(check))).doesNotContain("[gc]");
    }

    private Result shell(String script, String name) throws Exception {
        // It lists and deletes what was written, because JUnit cannot delete a name that its locale cannot spell.
        String whole = "trap 'cd \"$HERE\"; ls -A; rm -rf \"$HERE\"/*' EXIT;" + " name=$(printf \"$1\"); " + script;
        var builder = new ProcessBuilder("sh", "-c", whole, "sh", name).directory(temp.toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA", CourseFolder.JAVA.toString(),
                        "JAR", JAR.toString(),
                        "COURSE", course.root().toString(),
                        "HERE", temp.toString(),
                        "LC_ALL", "C.UTF-8"));
        return CourseFolder.run(builder);
    }

    private static List<String> all(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
