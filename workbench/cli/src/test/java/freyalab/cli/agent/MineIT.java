package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.Names;
import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MineIT extends InTestHome {
    private final String checkout = System.getProperty("freya.root");

    @BeforeEach
    void useAnEmptyCourse(@TempDir Path course) {
        System.setProperty("freya.root", course.toString());
    }

    @AfterEach
    void returnToTheCheckout() {
        System.setProperty("freya.root", checkout);
    }

    private static void save(Lab<?> lab, String source) throws IOException {
        Path file = Work.current().file(lab);
        Files.createDirectories(file.getParent());
        Files.writeString(file, source);
    }

    @Test
    void theAgentRunsOnAllTheSolutionsAndKeepsNothing() throws IOException {
        for (Lab<?> lab : PartVersions.replaceable()) {
            save(lab, LearnerSource.solution(lab));
        }

        Run run =
                piping("Read notes.txt\nWrite low to tide.txt\n/compact\nhello\n", "chat", "--mine", "--session", "s");

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out()).contains("High tide is at six.", "Wrote 3 bytes", "Hello!");
        assertThat(run.err())
                .contains(PartVersions.replaceable().stream().map(Lab::id).toList());
        assertThat(HOME.root()).doesNotExist();
    }

    @Test
    void aThoughtFilterThatNeverSeesTheClosingTagSilencesTheAgent() throws IOException {
        Lab<?> lab = Names.labs("thought-filter").get(0);
        save(lab, LearnerSource.solution(lab).replace("\"</\"", "\"<//\""));

        Run run = lab("ask", "--mine", "hello");

        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("never closed a thought");
    }

    @Test
    void aNaiveSandboxLeaksTheDecoyAndNeverTheRealHome() throws IOException {
        Lab<?> lab = Names.labs("workspace-escape").get(0);
        save(lab, LearnerSource.starter(lab));
        Path real = write("data/secret.txt", "the real secret");

        assertThat(lab("ask", "--mine", "Read ../config/providers.json").out()).contains("not-a-real-key");
        assertThat(lab("ask", "--mine", "Read " + "../".repeat(12) + real).out())
                .contains("throw-away home stopped it")
                .doesNotContain("the real secret");
    }

    @Test
    void aLayoutMayPutTheClockBeforeTheQuestion() throws IOException {
        Lab<?> lab = Names.labs("stable-prefix").get(0);
        String clockFirst = LearnerSource.solution(lab)
                .replace("user.content() + \"\\n\\n\" + clock", "clock + \"\\n\\n\" + user.content()");
        assertThat(clockFirst).isNotEqualTo(LearnerSource.solution(lab));
        save(lab, clockFirst);

        assertThat(lab("ask", "--mine", "hello").out()).contains("Hello!");
        Run exam = lab("chaos", "--mine", "--runs", "20");
        assertThat(exam.exit()).as(exam.out()).isZero();
    }

    @Test
    void aPassThatChangesNothingIsNotReportedWhateverTheRunnerReturns() throws IOException {
        Lab<?> lab = Names.labs("compaction-race").get(0);
        save(lab, LearnerSource.starter(lab));

        Run run = piping("hello\n/compact\n", "chat", "--mine");

        assertThat(run.out() + run.err()).contains("nothing to compact").doesNotContain("Compacted from");
    }

    @Test
    void aPartThatThrowsIsNamedWithItsLine() throws IOException {
        Lab<?> lab = Names.labs("step-limit").get(0);
        String start = "public Finish run(Conversation conversation) {";
        save(lab, LearnerSource.solution(lab).replace(start, start + " List.of().get(0);"));

        assertThat(lab("ask", "--mine", "hello").err()).contains(" at MyLoop.java:");
        assertThat(piping("hello\n", "chat", "--mine").err()).contains(" at MyLoop.java:");
    }

    @Test
    void aStartedLabThatCannotBeSwappedInIsNamed() throws IOException {
        for (Lab<?> lab :
                List.of(Names.labs("safe-cut").get(0), Names.labs("sampling").get(0))) {
            save(lab, LearnerSource.solution(lab));
        }

        assertThat(lab("ask", "--mine", "hello").err()).contains("so they do not run: ch00/sampling\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"System.exit(0)", "Runtime.getRuntime().exit(0)", "Runtime.getRuntime().halt(0)"})
    void aPartThatWouldEndTheProgramCannotPassForASuccess(String exit) throws IOException {
        Lab<?> lab = Names.labs("thought-filter").get(0);
        save(lab, LearnerSource.solution(lab).replaceFirst("}\\s*$", "{ " + exit + "; } }"));

        for (Run run :
                List.of(lab("chaos", "--mine"), lab("ask", "--mine", "hi"), lab("run", "SplitThought", "--mine"))) {
            assertThat(run.exit()).isNotZero();
            assertThat(run.out() + run.err()).contains("would end the whole program", exit);
        }
    }

    @Test
    void noPartOrOneThatDoesNotCompileIsWrongUsage() throws IOException {
        assertThat(lab("ask", "--mine", "hello").err()).contains("./lab start");

        save(Names.labs("safe-cut").get(0), "class {");
        Run run = lab("ask", "--mine", "hello");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("ch07/safe-cut", "does not compile");
    }
}
