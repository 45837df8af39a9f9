package freyalab.cli;

import static freyalab.cli.CourseFolder.JAR;
import static freyalab.cli.CourseFolder.JAVA;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real jar, where a write fails midway. {@code ulimit -f} counts blocks of 512 bytes. */
@EnabledOnOs(OS.LINUX)
class FullDiskIT {
    @TempDir
    Path root;

    @Test
    void aFailedWriteFileKeepsTheOldFileAndTellsTheModelWhy() throws Exception {
        Path workspace = Files.createDirectories(root.resolve("home/workspace"));
        Path notes = Files.writeString(workspace.resolve("notes.txt"), "High tide");
        Files.writeString(root.resolve("prompt"), "Write " + "潮".repeat(2000) + " to notes.txt");

        Result run = shell("(ulimit -f 8; lab ask -y - < prompt) | cat");

        assertThat(run.out()).contains("could not write notes.txt: File too large");
        assertThat(notes).hasContent("High tide");
        assertNoDraft();
    }

    @Test
    void aFailedStartLeavesNoFileAndAFailedResetKeepsTheLearnersFile() throws Exception {
        Path file = Path.of(shell("lab \"$@\"", "start", "torn-write").out().strip());
        Files.writeString(file, "mine");
        Path progress = root.resolve("work/.progress");
        String before = Files.readString(progress);

        Result reset = limitedTo(0, "reset", "torn-write");
        Result start = limitedTo(0, "start", "thought-filter");

        assertThat(reset.out()).contains("MyLog.java: File too large", "exit 1");
        assertThat(start.out()).contains("MyThoughtFilter.java: File too large", "exit 1");
        assertThat(file).hasContent("mine");
        assertThat(progress).hasContent(before);
        assertThat(root.resolve("work/ch08/thoughtfilter/MyThoughtFilter.java")).doesNotExist();
        assertNoDraft();
    }

    @Test
    void aFailedGradeKeepsTheOldMarks() throws Exception {
        Files.createDirectories(root.resolve("ann/work"));
        Path marks = Files.writeString(root.resolve("marks.csv"), "old");

        Result run = limitedTo(0, "grade", "ann", "--lab", "torn-write", "--csv", "marks.csv");

        assertThat(run.out()).contains("could not write marks.csv: File too large", "exit 1");
        assertThat(marks).hasContent("old");
        assertNoDraft();
    }

    @Test
    void aFailedInitCanBeRepeated() throws Exception {
        assertThat(limitedTo(2000, "init", "course").out()).contains("lab.jar: File too large", "exit 1");
        assertNoDraft();

        assertThat(shell("lab init course").exit()).isZero();
        assertThat(Files.mismatch(root.resolve("course/lab.jar"), JAR)).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"list --json", "sessions list --json", "solution torn-write", "ask hello", "provider"})
    void outputThatIsLostIsAnError(String command) throws Exception {
        Result run = shell("lab " + command + " > /dev/full");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains("cannot write to standard output: No space left on device");
    }

    @Test
    void aReaderThatHasLeftIsNoError() throws Exception {
        // Descriptor 4 is a pipe whose only reader, descriptor 3, is closed before the command starts.
        String closedPipe = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; lab \"$@\" >&4";

        assertThat(shell(closedPipe, "list")).isEqualTo(new Result(0, "", ""));
        Result ask = shell(closedPipe, "ask", "hello");
        assertThat(ask.exit()).isEqualTo(141);
        assertThat(ask.err()).doesNotContain("lab:");
    }

    /** Both streams and the exit code come through a pipe, to which the limit does not apply. */
    private Result limitedTo(int blocks, String... args) throws Exception {
        return shell("(ulimit -f " + blocks + "; lab \"$@\"; echo \"exit $?\") 2>&1 | cat", args);
    }

    private Result shell(String script, String... args) throws Exception {
        String lab = "lab() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dfreya.root=\"$PWD\""
                + " -jar \"$JAR\" \"$@\"; }; ";
        var command = new ArrayList<>(List.of("sh", "-c", lab + script, "sh"));
        command.addAll(List.of(args));
        var builder = new ProcessBuilder(command).directory(root.toFile());
        builder.environment().put("JAVA", JAVA.toString());
        builder.environment().put("JAR", JAR.toString());
        builder.environment().put("FREYA_LAB_HOME", root.resolve("home").toString());
        builder.environment().put("LC_ALL", "C.UTF-8");
        return CourseFolder.run(builder);
    }

    private void assertNoDraft() throws IOException {
        try (var files = Files.walk(root)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".tmp"));
        }
    }
}
