package freyalab.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class EveryLabIT {
    @TestFactory
    Stream<DynamicTest> eachLabStartsRedAndItsSolutionIsGreen(@TempDir Path temp) throws Exception {
        CourseFolder course = CourseFolder.init(temp);
        return Stream.concat(
                Course.labs().stream().map(lab -> dynamicTest(lab.id(), () -> solve(course, lab))),
                Stream.of(dynamicTest("the course is complete", () -> {
                    assertThat(Json.MAPPER
                                    .readTree(course.lab("list", "--json").out())
                                    .findValuesAsString("status"))
                            .hasSize(Course.labs().size())
                            .containsOnly("passed");
                    assertThat(course.lab().out()).contains("final exam");
                })));
    }

    private static void solve(CourseFolder course, Lab<?> lab) throws Exception {
        Path file = Path.of(course.lab("start", lab.id()).out().strip());
        assertThat(file).startsWith(course.root().resolve("work"));

        Result red = course.lab("check");
        assertThat(red.exit()).as(red.out() + red.err()).isEqualTo(1);
        assertThat(red.out().lines().filter(line -> line.startsWith("  FAIL")).map(line -> line.split(" +")[2]))
                .as(red.out())
                .containsExactlyInAnyOrderElementsOf(lab.symptoms().keySet());

        Files.writeString(file, course.lab("solution").out());
        Result green = course.lab("check");
        assertThat(green.exit()).as(green.out() + green.err()).isZero();
        assertThat(green.out()).doesNotContain("FAIL");
    }
}
