package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.SOLUTION;
import static freyalab.cli.Filters.STARTER;
import static freyalab.cli.Filters.doing;
import static freyalab.cli.Filters.placeIn;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A verdict depends on the learner's code alone. */
class AnyMachineIT {
    private static final String NEEDS_PLAIN_SETTINGS = """
            if (!String.format("%.1f %s", 1.5, "i".toUpperCase()).equals("1.5 I") || "我".getBytes().length != 3) {
                throw new IllegalStateException();
            }""";

    private static CourseFolder course;

    @BeforeAll
    static void init(@TempDir Path temp) throws Exception {
        course = CourseFolder.init(temp);
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_TOOL_OPTIONS, -Xms512m",
        "_JAVA_OPTIONS, -Duser.language=tr -Duser.country=TR -Dfile.encoding=GBK",
        "JDK_JAVA_OPTIONS, -XX:+UseG1GC -Xss256k"
    })
    void theMachinesJvmOptionsChangeNoVerdict(String variable, String value) throws Exception {
        course.save(LAB, doing(NEEDS_PLAIN_SETTINGS, SOLUTION));

        for (ProcessBuilder command :
                List.of(withoutScript("check", LAB.id()), withoutScript("grade", "work", "--lab", LAB.id()))) {
            command.environment().put(variable, value);
            Result result = CourseFolder.run(command);
            assertThat(result.out()).as(result.err()).contains("passed: all 7 core rules pass");
        }
    }

    @Test
    void aToolThatCannotWorkGivesNoMark() throws Exception {
        course.save(LAB, SOLUTION);
        ProcessBuilder check = course.command("check", LAB.id());
        ProcessBuilder grade = course.command("grade", "work", "--lab", LAB.id(), "--trust", "--csv=marks.csv");
        for (ProcessBuilder command : List.of(check, grade)) {
            command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=/no/such/folder");

            Result result = CourseFolder.run(command);

            assertThat(result.exit()).isEqualTo(2);
            assertThat(result.out() + result.err()).contains("no verdict", "/no/such/folder");
        }
        assertThat(Samples.rows(course.root().resolve("marks.csv")).get("my course"))
                .containsEntry(LAB.id(), "");
    }

    @Test
    void aJvmThatIsKilledFromOutsideIsNotTheLearnersFault() throws Exception {
        Path started = course.root().resolve("started");
        String waits = "new java.io.File(\"" + started + "\").mkdir(); while (chunk != null) {}";
        course.save(LAB, doing(waits, SOLUTION));
        Process check = course.command("check", LAB.id()).start();
        while (!Files.exists(started) && check.isAlive()) {
            Thread.sleep(20);
        }

        check.descendants().forEach(ProcessHandle::destroyForcibly);

        assertThat(check.waitFor()).isEqualTo(2);
    }

    @Test
    void anAssertFailsAndClosingTheOutputHidesNothing() throws Exception {
        course.save(LAB, doing("assert chunk == null : \"no chunk\";", SOLUTION));
        assertThat(course.lab("check", LAB.id()).out()).contains("an assert failed: no chunk at " + placeIn(SOLUTION));

        course.save(LAB, doing("System.out.close(); System.out.println(\"still here\");", STARTER));
        assertThat(course.lab("check", LAB.id()).out()).contains("still here");
    }

    @Test
    void theLearnersCodeSeesNoKeyWhateverItsName() throws Exception {
        course.save(LAB, doing("System.out.println(\"has \" + System.getenv(\"MY_VENDOR\"));", STARTER));
        ProcessBuilder check = course.command("check", LAB.id());
        check.environment().put("MY_VENDOR", "key-for-tests");

        assertThat(CourseFolder.run(check).out()).contains("has null");
    }

    /** The script removes most JVM options, but {@code java -jar} and Maven do not. */
    private static ProcessBuilder withoutScript(String... args) {
        ProcessBuilder builder = course.command(args);
        builder.command().remove(0);
        builder.command().addAll(0, List.of(CourseFolder.JAVA.toString(), "-jar", "lab.jar"));
        return builder;
    }
}
