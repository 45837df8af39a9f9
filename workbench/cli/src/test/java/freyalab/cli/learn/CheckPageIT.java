package freyalab.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch02.steplimit.StepLimitLab;
import freyalab.ch06.workspaceescape.WorkspaceEscapeLab;
import freyalab.ch08.utf8decoder.Utf8DecoderLab;
import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.kit.work.LearnerSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check --html} with the real jar, in a course without the solutions. */
class CheckPageIT {
    private static final String DECODE = "new String(chunk, java.nio.charset.StandardCharsets.UTF_8)";

    private static CourseFolder course;

    @BeforeAll
    static void makeCourse(@TempDir Path temp) throws Exception {
        course = new CourseFolder(temp.toRealPath().resolve("course"));
        Result made = CourseFolder.run(new ProcessBuilder(
                CourseFolder.JAVA.toString(),
                "-jar",
                CourseFolder.JAR.toString(),
                "init",
                course.root().toString(),
                "--no-solutions"));
        assertThat(made.exit()).as(made.err()).isZero();
    }

    @Test
    void aFailureShowsBothRunsAndNoFolderOfThisMachine() throws Exception {
        course.save(WorkspaceEscapeLab.LAB, LearnerSource.starter(WorkspaceEscapeLab.LAB) + "// " + course.root());

        assertThat(check(1, "ch06"))
                .contains("pass inside", "FAIL dot-dot", "./lab check workspace-escape --seed 8", "class MyWorkspace")
                .containsSubsequence("First difference", "<temp>/work", "The reference", "FreyaException")
                .contains("// <course>", "Only the first 3 failures")
                .doesNotContain(course.root().toString(), "freya-lab-", "junit", "Earlier calls");
    }

    @Test
    void thePageChangesNeitherTheOutputNorTheExitCode() throws Exception {
        saveDecoder("return " + DECODE + ";");
        Result plain = course.lab("check", "utf8-decoder");
        Result withPage = course.lab("check", "utf8-decoder", "--html", "page.html");

        assertThat(withPage.exit()).isEqualTo(plain.exit()).isEqualTo(1);
        assertThat(plain.out()).contains("--html");
        assertThat(withPage.out()).isEqualTo(plain.out().replaceAll("(?m)^.*--html.*\\R", ""));
    }

    @Test
    void anEndlessLoopShowsItsFirstCallsAndSaysThatTheRestIsCut() throws Exception {
        course.save(
                StepLimitLab.LAB,
                LearnerSource.starter(StepLimitLab.LAB)
                        .replace(
                                "run(Conversation conversation) {",
                                "run(Conversation conversation) { while (conversation.tools() != null) {}"));

        assertThat(check(1, "step-limit"))
                .containsSubsequence(
                        "timed out", "First difference", "it has not returned yet", "Too many calls to show")
                .hasSizeLessThan(50_000);
    }

    @Test
    void anExitShowsTheCallThatMadeIt() throws Exception {
        saveDecoder("System.exit(0); return \"\";");

        assertThat(check(1, "utf8-decoder"))
                .containsSubsequence("System.exit", "First difference", "decode()", "it has not returned yet");
    }

    @Test
    void aFailureThatNeedsTheEarlierRulesIsRecordedToo() throws Exception {
        // The first rule sends an empty chunk, and the second does not.
        String solution = LearnerSource.solution(Utf8DecoderLab.LAB);
        course.save(Utf8DecoderLab.LAB, solution.replaceFirst("(@Override\\s+)?public String decode\\(", """
                static boolean sawEmpty;
                public String decode(byte[] chunk) {
                    sawEmpty |= chunk.length == 0;
                    return sawEmpty && chunk.length == 2 ? "stale" : right(chunk);
                }
                private String right("""));

        assertThat(check(1, "utf8-decoder"))
                .containsSubsequence("split-character: ", "First difference", "stale", "every-width: ");
    }

    @Test
    void aFailureThatDoesNotComeAgainKeepsItsVerdict() throws Exception {
        // The file outlives the first run, in the working folder of the judge's JVM.
        saveDecoder("""
                try {
                    if (new java.io.File("ran").createNewFile()) return "only once";
                } catch (java.io.IOException e) {
                    throw new java.io.UncheckedIOException(e);
                }
                return %s;""".formatted(DECODE));

        assertThat(check(1, "utf8-decoder"))
                .containsSubsequence("FAIL whole-characters", "The rule passed when it was run again");
    }

    @Test
    void aFileThatDoesNotCompileOrIsRefusedGetsAPage() throws Exception {
        saveDecoder("return 1;");
        assertThat(check(1, "utf8-decoder", "--lang", "zh"))
                .contains("没有运行任何规则的原因", "MyUtf8Decoder.java:4", "return 1;");

        saveDecoder("return new freyalab.ch08.utf8decoder.Utf8Decoder().decode(chunk);");
        assertThat(check(1, "utf8-decoder")).contains("Why no rule ran", "must be your own code");
    }

    @Test
    void aPassReplacesThePageOfAFailure() throws Exception {
        Files.writeString(course.root().resolve("page.html"), "FAIL");
        course.save(Utf8DecoderLab.LAB, LearnerSource.solution(Utf8DecoderLab.LAB));

        assertThat(check(0, "utf8-decoder")).contains("passed: all").doesNotContain("FAIL", "class MyUtf8Decoder");
    }

    private static void saveDecoder(String decode) throws Exception {
        course.save(Utf8DecoderLab.LAB, """
                package ch08.utf8decoder;
                public final class MyUtf8Decoder {
                    public String decode(byte[] chunk) {
                        %s
                    }
                    public String finish() { return ""; }
                }""".formatted(decode));
    }

    /** The page's text. */
    private static String check(int exit, String... args) throws Exception {
        var command = new ArrayList<>(List.of("check", "--html", "page.html"));
        command.addAll(List.of(args));
        Result result = course.lab(command.toArray(String[]::new));
        assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(exit);
        return Files.readString(course.root().resolve("page.html"))
                .replaceAll("<[^>]*>", "")
                .replace("&lt;", "<")
                .replace("&gt;", ">");
    }
}
