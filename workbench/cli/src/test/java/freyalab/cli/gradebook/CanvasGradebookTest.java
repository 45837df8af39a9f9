package freyalab.cli.gradebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.cli.download.SampleClass;
import freyalab.cli.download.Student;
import freyalab.cli.download.Tree;
import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CanvasGradebookTest {
    private static final Student ONE = new Student("studentone", "101", false);
    private static final Student TWO = new Student("2026002", "102", true);
    private static final Student ANONYMOUS = new Student("anon_Ab3xZ", "anon_Ab3xZ", false);
    private static final SampleClass CLASS = new SampleClass().student("One, Student", 101, new Tree());

    @TempDir
    Path folder;

    @Test
    void aNameIsEnoughAndTheStampMakesNoColumn() {
        assertThat(written(Gradebook.canvas("Lab 1")))
                .containsExactly(
                        "\uFEFFStudent,ID,Section,Lab 1",
                        "Points Possible,,\"Freya Lab 0.2.0, seed 4711\",6",
                        "studentone,101,,4",
                        "'2026002,102,,0");
    }

    @Test
    void aStudentWithoutAScoreHasNoRowBecauseAnEmptyCellErasesAGrade() {
        byte[] csv = Gradebook.canvas("Lab 1").write(List.of(new Entry(ONE, OptionalInt.empty(), "")), 6, "stamp");

        assertThat(new String(csv, UTF_8)).doesNotContain("101");
    }

    @Test
    void anExcusedStudentStaysExcused() throws IOException {
        Path export = CLASS.canvasExport(folder.resolve("export.csv"));
        Files.writeString(export, Files.readString(export).replace("8.00,,", "8.00,EX,"));

        assertThat(written(Gradebook.canvas(export, "Lab 1"))).noneMatch(row -> row.contains("101"));
    }

    @Test
    void anAnonymousStudentCannotBeImported() {
        assertThat(Gradebook.canvas("Lab 1").withoutRow(List.of(ONE, ANONYMOUS)))
                .containsExactly(ANONYMOUS);
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "ID", "Lab Final Score", "a\nb"})
    void aNameThatTheImporterWouldDropIsRefused(String name) {
        assertThatThrownBy(() -> Gradebook.canvas(name)).isInstanceOf(UsageException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Lab 1", "lab 1", "Lab 1 (71)"})
    void anExportGivesTheAssignmentsIdItsPointsAndTheNames(String assignment) throws IOException {
        Gradebook gradebook = Gradebook.canvas(CLASS.canvasExport(folder.resolve("export.csv")), assignment);

        assertThat(gradebook.withoutRow(List.of(ONE, TWO))).containsExactly(TWO);
        assertThat(written(gradebook))
                .containsExactly(
                        "\uFEFFStudent,ID,Section,Lab 1 (71)",
                        "Points Possible,,\"Freya Lab 0.2.0, seed 4711\",50",
                        "\"One, Student\",101,Section A,33.33");
    }

    @Test
    void anExportMayHaveSemicolonsDecimalCommasAndTwoColumnsForTheName() throws IOException {
        Path export = Files.writeString(folder.resolve("export.csv"), """
                \uFEFFLastName;FirstName;ID;SIS Login ID;Section;Notes;练习 (9);Current Score (2026)\r
                    Points Possible;;;;;;7,50;(read only)\r
                One;Student;101;one;A;;;\r
                """);

        assertThat(written(Gradebook.canvas(export, null)))
                .containsExactly(
                        "\uFEFFStudent,ID,Section,练习 (9)",
                        "Points Possible,,\"Freya Lab 0.2.0, seed 4711\",\"7,5\"",
                        "\"One, Student\",101,A,5");
    }

    @Test
    void anExportMayHaveBeenSavedByASpreadsheet() throws IOException {
        Path export = Files.writeString(folder.resolve("export.csv"), """
                student, id, section, Lab 1 (71)
                Points Possible,,, 12
                One, 101.0, A,
                """);

        assertThat(written(Gradebook.canvas(export, null))).endsWith("One,101,A,8");
    }

    @Test
    void aWrongExportOrAssignmentIsRefused() throws IOException {
        Path export = CLASS.canvasExport(folder.resolve("export.csv"));
        Path worksheet = CLASS.moodleWorksheet(folder.resolve("worksheet.csv"));

        assertThatThrownBy(() -> Gradebook.canvas(export, "Lab 2")).hasMessageContainingAll("Essay (70)", "Lab 1 (71)");
        assertThatThrownBy(() -> Gradebook.canvas(export, null)).hasMessageContaining("--assignment");
        assertThatThrownBy(() -> Gradebook.canvas(worksheet, "Lab 1")).hasMessageContaining("not a Canvas");
    }

    private static List<String> written(Gradebook gradebook) {
        List<Entry> entries = List.of(
                new Entry(ONE, OptionalInt.of(4), "comment"),
                new Entry(TWO, OptionalInt.of(0), ""),
                new Entry(ANONYMOUS, OptionalInt.of(6), ""));
        return new String(gradebook.write(entries, 6, "Freya Lab 0.2.0, seed 4711"), UTF_8)
                .lines()
                .toList();
    }
}
