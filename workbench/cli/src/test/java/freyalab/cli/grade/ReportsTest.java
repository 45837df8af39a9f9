package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.grade.Samples.SCHEME;
import static freyalab.cli.grade.Samples.failing;
import static freyalab.cli.grade.Samples.grade;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.Hints;
import freyalab.support.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
    private static final String HOSTILE = "</failure>]]> & \0 \033[2J \uD83D \uFFFF 🙂";
    private static final List<String> FAILED = List.of("split-tags", "no-delay", "only-mentioned");

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "007", "1e5", "TRUE", "mar1"})
    void aNameThatASpreadsheetWouldEvaluateStaysText(String name) throws Exception {
        assertThat(csv(grade(name, failing(FAILED, "")))).containsOnlyKeys("'" + name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"user-101", "用户", "a,\"b\"\nc"})
    void anyOtherNameIsKeptAsItIs(String name) throws Exception {
        assertThat(csv(grade(name, failing(FAILED, "")))).containsOnlyKeys(name);
    }

    @Test
    void aLabThatNeedsAttentionIsNoZero() throws Exception {
        assertThat(csv(grade("user", new Outcome.Unclear("two files"))).get("user"))
                .containsEntry(LAB.id(), "")
                .containsEntry("score", "")
                .containsEntry("status", "needs-attention")
                .containsEntry("notes", "thought-filter: not marked: two files");
    }

    @Test
    void junitXmlIsWellFormedWhateverAStudentPrints() throws Exception {
        String xml = new String(
                JunitMarks.of(SCHEME, List.of(grade("a\"<b>", failing(FAILED, HOSTILE))))
                        .toXml(),
                UTF_8);

        var document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));

        assertThat(document.getElementsByTagName("testcase").getLength()).isEqualTo(8);
        assertThat(xml).contains("failures=\"2\"", "skipped=\"1\"", "name=\"seed\" value=\"4711\"");
        assertThat(document.getElementsByTagName("failure").item(0).getTextContent())
                .contains("</failure>]]> &", "🙂");
    }

    @Test
    void gradescopeShowsWhatEachRuleEarnsOrCostsButNotTheSeed() {
        String json = GradescopeResults.of(grade("user", failing(FAILED, "wrong")));
        var results = Json.MAPPER.readTree(json);

        assertThat(results.get("score").asInt()).isEqualTo(3);
        assertThat(results.get("tests").findValuesAsString("score"))
                .containsExactly("0", "0", "1", "-1", "1", "1", "1", "0");
        assertThat(json).contains("costs a point").doesNotContain("4711");
    }

    @Test
    void everyStudentGetsAFeedbackFileOfTheirOwnInsideTheFolder() {
        List<Grade> grades = Stream.of("../../up", "User", "user", "..", "学生 一", "x".repeat(300))
                .map(name -> grade(name, failing(FAILED, HOSTILE)))
                .toList();

        Map<String, String> files = FeedbackFiles.of(SCHEME, grades);

        assertThat(files.keySet())
                .containsExactly(
                        "up-feedback.txt",
                        "User-feedback.txt",
                        "user-2-feedback.txt",
                        "student-feedback.txt",
                        "学生-一-feedback.txt",
                        "x".repeat(49) + "-feedback.txt");
        assertThat(files.get("User-feedback.txt"))
                .contains("3/5", "seed 4711", "-1/0  FAIL  no-delay", hint("split-tags", 0))
                .doesNotContain("\033");
    }

    @Test
    void theLecturePageRanksTheRulesAndNamesTheirMisconception() {
        List<Grade> grades = List.of(
                grade("first", failing(List.of("no-delay"), HOSTILE)),
                grade("second", failing(List.of("no-delay"), HOSTILE)),
                grade("third", failing(LAB.symptoms().keySet(), HOSTILE)),
                grade("fourth", new Outcome.NotHandedIn()));

        assertThat(LecturePage.of(SCHEME, grades))
                .containsSubsequence(
                        "Handed in: 3 of 4",
                        "2 of 3 fail",
                        "no-delay",
                        "It waits for the whole reply",
                        "<code>a &lt; b</code>",
                        "1 of 3 fail",
                        "split-tags",
                        "The starter's fault is still there")
                .doesNotContain("second", "</failure>", "only-mentioned");
    }

    @Test
    void aLogGetsTenLinesOfProgressWithTheTimeLeft() {
        var log = new ByteArrayOutputStream();
        var nanos = new AtomicLong();
        var progress = new ProgressBar(new PrintStream(log, true, UTF_8), false, nanos::get, 200);
        for (int i = 0; i < 200; i++) {
            nanos.addAndGet(TimeUnit.SECONDS.toNanos(1));
            progress.advance();
        }

        assertThat(log.toString(UTF_8)).hasLineCount(10).contains("100 of 200 answers, about 1:40 left");
    }

    private static String hint(String rule, int level) {
        return Hints.of(LAB).get(rule).get(level);
    }

    private static Map<String, Map<String, String>> csv(Grade grade) throws Exception {
        return Samples.rows(new String(MarkTables.csv(SCHEME, List.of(grade)), UTF_8));
    }
}
