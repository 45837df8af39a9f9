package freyalab.cli.gradebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.cli.download.Student;
import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MoodleWorksheetTest {
    private static final String END = "Grade,Maximum grade,Grade can be changed,Last modified (submission),"
            + "Last modified (grade),Feedback comments";
    private static final String HEADINGS = "Identifier,Full name,Status," + END;
    private static final Student ONE = new Student("Student One", "1", false);
    private static final Student TWO = new Student("Student Two", "2", false);
    private static final Entry FOUR_OF_SIX = new Entry(ONE, OptionalInt.of(4), "4 of 6");

    @TempDir
    Path folder;

    @Test
    void onlyTheGradeAndCommentOfAScoredStudentChange() throws IOException {
        Gradebook worksheet = open(
                "\uFEFF" + HEADINGS,
                "Participant 1,Student One,Submitted,,100.00,Yes,\"Monday, 2 March 2026, 9:00 AM\",-,",
                "Participant 2,Student Two,Graded,55.00,100.00,Yes,-,-,Good",
                "Participant 11,Student Three,No submission,,100.00,Yes,-,-,");

        assertThat(written(worksheet, FOUR_OF_SIX, new Entry(TWO, OptionalInt.empty(), "two files")))
                .containsExactly(
                        "\uFEFF" + HEADINGS + ",marked_with",
                        "Participant 1,Student One,Submitted,66.67,100.00,Yes,\"Monday, 2 March 2026, 9:00 AM\",-,"
                                + "Freya Lab: 4 of 6,stamp",
                        "Participant 2,Student Two,Graded,55.00,100.00,Yes,-,-,Good,stamp",
                        "Participant 11,Student Three,No submission,,100.00,Yes,-,-,,stamp");
    }

    @Test
    void chineseHeadingsWithAStudentNumberAndOnlineText() throws IOException {
        Gradebook worksheet = open(
                "识别码,姓名,电话,学号,状态,成绩,最高成绩,允许更改成绩,最后修改（学生）,在线文本,最后修改（教师）,评语反馈", "参与者1,学生一,,2026001,已提交,,30.00,是,-,12,-,");

        assertThat(written(worksheet, FOUR_OF_SIX))
                .endsWith("参与者1,学生一,,2026001,已提交,20,30.00,是,-,12,-,Freya Lab: 4 of 6,stamp");
    }

    @Test
    void germanKeepsItsDecimalCommasAndGetsTheSeparatorThatTheImportExpects() throws IOException {
        Gradebook worksheet = open(
                "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;"
                        + "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar\r",
                "Teilnehmer/in1;Student One;Abgegeben;;10,00;Ja;-;-;\r",
                ";;;;;;;;\r");

        assertThat(written(worksheet, FOUR_OF_SIX))
                .endsWith("Teilnehmer/in1,Student One,Abgegeben,\"6,67\",\"10,00\",Ja,-,-,Freya Lab: 4 of 6,stamp");
    }

    @Test
    void blindMarkingWithAWorkflowAndNoComments() throws IOException {
        Gradebook worksheet = open(
                "Identifier,Status,Marker,Grade,Maximum grade,Marking workflow state,Grade can be changed,"
                        + "Last modified (submission),Last modified (grade)",
                "Participant 1,Submitted,,60.00,60.00,In marking,Yes,-,-");

        assertThat(written(worksheet, new Entry(new Student("Participant", "1", false), OptionalInt.of(0), "none")))
                .endsWith("Participant 1,Submitted,,0,60.00,In marking,Yes,-,-,stamp");
    }

    @Test
    void aGroupsMarkGoesToItsMembersAndNotToTheParticipantWithItsId() throws IOException {
        Gradebook worksheet = open(
                "Identifier,Full name,Status,Group," + END,
                "Participant 1,Student One,Submitted,Team B,,6,Yes,-,-,",
                "Participant 2,Student Two,Submitted,Team_A,,6,Yes,-,-,",
                "Participant 3,Student Three,Submitted,Team_A,,6,Yes,-,-,");
        var teamA = new Student("Team A", "1", false);
        var teamC = new Student("Team C", "2", false);

        assertThat(worksheet.withoutRow(List.of(teamA, teamC))).containsExactly(teamC);
        assertThat(written(worksheet, new Entry(teamA, OptionalInt.of(5), "")))
                .endsWith(
                        "Participant 1,Student One,Submitted,Team B,,6,Yes,-,-,,stamp",
                        "Participant 2,Student Two,Submitted,Team_A,5,6,Yes,-,-,,stamp",
                        "Participant 3,Student Three,Submitted,Team_A,5,6,Yes,-,-,,stamp");
    }

    @Test
    void aStudentWhoIsNotInTheWorksheetIsReported() throws IOException {
        Gradebook worksheet = open(HEADINGS, "Participant 1,One Student,Submitted,,6,Yes,-,-,");

        assertThat(worksheet.withoutRow(List.of(ONE, TWO))).containsExactly(TWO);
    }

    @Test
    void aSecondRunReplacesOurCommentAndStampAndKeepsTheTeachers() throws IOException {
        List<String> first = written(open(HEADINGS, "Participant 1,=1+1,Submitted,,6,Yes,-,-,Well done"), FOUR_OF_SIX);

        assertThat(written(open(first.toArray(String[]::new)), new Entry(ONE, OptionalInt.of(5), "<think>\na & b")))
                .containsExactly(
                        first.get(0),
                        "Participant 1,'=1+1,Submitted,5,6,Yes,-,-,"
                                + "Well done<br>Freya Lab: &lt;think&gt;<br>a &amp; b,stamp");
    }

    @Test
    void aScaleOrAWrongFileIsRefusedWithTheCause() {
        assertRefused(
                "scale",
                HEADINGS.replace("Status", "Status,Marker").replace("Maximum grade", "Scale"),
                "Participant 1,Student One,Graded,,2,\"1\n2\n3\",Yes,-,-,");
        assertRefused("not a Moodle grading worksheet", "First name,Last name,Lab 1", "Student,One,-");
        assertRefused("row 2", HEADINGS, "Participant 1,Student One");
        assertRefused("quotation mark", HEADINGS, "\"Participant 1,Student One");
        assertRefused("no rows", HEADINGS);
    }

    private void assertRefused(String cause, String... lines) {
        assertThatThrownBy(() -> open(lines)).isInstanceOf(UsageException.class).hasMessageContaining(cause);
    }

    private Gradebook open(String... lines) throws IOException {
        return Gradebook.moodle(Files.writeString(folder.resolve("worksheet.csv"), String.join("\n", lines) + "\n"));
    }

    private static List<String> written(Gradebook worksheet, Entry... entries) {
        return new String(worksheet.write(List.of(entries), 6, "stamp"), UTF_8)
                .lines()
                .toList();
    }
}
