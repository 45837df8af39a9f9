package freyalab.cli.course;

import static freyalab.cli.CourseFolder.JAR;
import static freyalab.cli.course.Folders.refused;
import static freyalab.cli.course.Folders.run;
import static freyalab.cli.course.Folders.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.Filters;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.work.LearnerSource;
import freyalab.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandoutIT {
    private static Path jar;
    private static CourseFolder course;

    @TempDir
    Path temp;

    @BeforeAll
    static void handOut(@TempDir Path shared) throws Exception {
        jar = shared.resolve("students.jar");
        course = new CourseFolder(shared.toRealPath().resolve("course"));
        succeeded(run(JAR, "handout", jar, "--lab", "Thought-Filter, ch00，sampling", "--no-solutions"));
        succeeded(run(jar, "init", course.root()));
    }

    @Test
    void theListHasTheTeachersLabsInTheTeachersOrder() throws Exception {
        assertThat(Json.MAPPER.readTree(succeeded(course.lab("list", "--json"))).findValuesAsString("id"))
                .containsExactly("ch08/thought-filter", "ch00/token-count", "ch00/sampling", "ch00/stable-prefix");
    }

    @Test
    void neitherTheJarNorItsFolderHasTheSourceOfASolution() throws Exception {
        List<String> solutions = Course.labs().stream()
                .flatMap(lab -> lab.versions().stream())
                .filter(version -> version.role() != Version.Role.NAIVE)
                .map(version -> CourseFiles.sourceOf(version.type()).orElseThrow())
                .toList();

        for (Map<String, String> files : List.of(CourseJar.require(jar).texts(), Folders.contents(course.root()))) {
            assertThat(files.keySet())
                    .doesNotContainAnyElementsOf(solutions)
                    .noneMatch(path -> path.endsWith("/session/Lines.java") || path.endsWith("/SseModel.java"))
                    .anyMatch(path -> path.endsWith("/SseParserContract.java"));
            List<String> quotable =
                    Course.labs().stream().flatMap(HandoutIT::passagesOfTheFix).toList();
            files.keySet().removeIf(path -> path.startsWith("work/"));
            files.forEach((path, text) -> assertThat(passages(text)).as(path).noneMatch(quotable::contains));
        }
    }

    @Test
    void everyTypeThatAStarterOrItsTaskNamesCanStillBeRead() throws Exception {
        var files = Folders.contents(course.root()).keySet();
        var type = Pattern.compile("freyalab[a-z0-9.]+[A-Z]\\w*");

        assertThat(Course.labs().stream()
                        .map(lab -> LearnerSource.starter(lab) + lab.task() + " "
                                + lab.naive().seam().getName())
                        .flatMap(text -> type.matcher(text).results())
                        .map(name -> "/java/" + name.group().replace('.', '/') + ".java"))
                .isNotEmpty()
                .allMatch(ending -> files.stream().anyMatch(path -> path.endsWith(ending)));
        assertThat(Folders.linkTargets(course.root())).allMatch(Files::exists);
    }

    @Test
    void everythingWorksButTheCommandsThatShowASolution() throws Exception {
        succeeded(course.lab("start", "safe-cut"));
        succeeded(course.lab("hint"));
        course.save(Filters.LAB, Filters.SOLUTION);

        succeeded(course.lab("check", "thought-filter"));
        assertThat(succeeded(course.lab("diff", "thought-filter", "--starter"))).contains("@@");
        assertThat(succeeded(course.lab("run", "SplitThought"))).contains("reference");
        succeeded(course.lab("ask", "--mine", "List my files"));
        assertThat(refused(course.lab("solution", "thought-filter"))).contains("teacher", "left");
        assertThat(refused(course.lab("diff", "thought-filter"))).contains("teacher", "left");
    }

    @Test
    void aJarWithoutSolutionsCannotGetThemBack() throws Exception {
        assertThat(refused(run(jar, "handout", temp.resolve("all.jar"), "--solutions")))
                .contains("cannot put them back");
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void onlyAnEarlierHandoutIsReplaced() throws Exception {
        Path plain = Files.copy(JAR, temp.resolve("lab.jar"));
        Path earlier = Files.copy(jar, temp.resolve("earlier.jar"));

        for (Path precious : List.of(plain, course.root().resolve("lab.jar"))) {
            assertThat(refused(run(JAR, "handout", precious))).contains("not an earlier handout");
        }
        assertThat(refused(run(JAR, "handout", "ch08"))).contains(".jar");
        assertThat(refused(run(JAR, "handout", earlier, "--lab", "safecut"))).contains("Did you mean safe-cut?");
        succeeded(run(JAR, "handout", earlier, "--lab", "safe-cut"));

        assertThat(CourseJar.require(earlier).handout()).contains(new Handout(List.of("ch07/safe-cut"), true));
    }

    private static Stream<String> passagesOfTheFix(Lab<?> lab) {
        List<String> given = passages(LearnerSource.starter(lab));
        return passages(LearnerSource.solution(lab)).stream().filter(passage -> !given.contains(passage));
    }

    /** Each run of three statements, which is too long to recur by chance. */
    private static List<String> passages(String text) {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> line.endsWith(";") && !line.matches("(import|package|private|this)\\b.*"))
                .toList();
        return IntStream.rangeClosed(3, lines.size())
                .mapToObj(end -> String.join(" ", lines.subList(end - 3, end)))
                .toList();
    }
}
