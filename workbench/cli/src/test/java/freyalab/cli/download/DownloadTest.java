package freyalab.cli.download;

import static freyalab.cli.Filters.LAB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.kit.text.UsageException;
import freyalab.kit.work.Answer;
import freyalab.kit.work.RejectedException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files belong to which student. */
class DownloadTest {
    private static final String FILE = "MyThoughtFilter.java";
    private static final SampleClass CLASS = new SampleClass()
            .student("Student One", 101, Tree.of(FILE, "one").with("notes.pdf", ""))
            .lateStudent(
                    "Student Two", 102, Tree.of("work.zip", Tree.of(FILE, "two").zip()))
            .student("Student Two", 103, Tree.of("MyThoughtFilter-1.java", "three"));
    private static final List<String> CANVAS_ROWS =
            List.of("studentone|101|one", "studenttwo|103|three", "studenttwo|102|late|two");
    private static final List<String> MOODLE_ROWS =
            List.of("Student One|101|one", "Student Two|102|two", "Student Two|103|three");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "submissions/"})
    void aDownloadIsReadAsAZipOrAFolderWithOrWithoutAFolderAroundIt(String wrapper) throws IOException {
        Tree canvas = Tree.of("__MACOSX/._studentone_101_7_" + FILE, "").with(wrapper, CLASS.canvasDownload());
        Tree moodle = Tree.of(".DS_Store", "").with(wrapper, CLASS.moodleDownload());

        for (Path path : both(canvas, "canvas")) {
            assertIs(ofClass(path), Platform.CANVAS, CANVAS_ROWS);
            assertIs(of(path), Platform.CANVAS, CANVAS_ROWS);
        }
        for (Path path : both(moodle, "moodle")) {
            assertIs(ofClass(path), Platform.MOODLE, MOODLE_ROWS);
            assertIs(of(path), Platform.MOODLE, MOODLE_ROWS);
        }
    }

    @Test
    void theEntriesOfADownloadMayBeGivenOneByOne() throws IOException {
        assertIs(of(entries(CLASS.canvasDownload().writeFolder(folder.resolve("c")))), Platform.CANVAS, CANVAS_ROWS);
        assertIs(of(entries(CLASS.moodleDownload().writeFolder(folder.resolve("m")))), Platform.MOODLE, MOODLE_ROWS);
    }

    @Test
    void aDownloadBesideItsUnpackedCopyIsOneClass() throws IOException {
        Tree both =
                Tree.of("submissions.zip", CLASS.canvasDownload().zip()).with("submissions/", CLASS.canvasDownload());

        assertIs(ofClass(both.writeFolder(folder)), Platform.CANVAS, CANVAS_ROWS);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            学生一_101_5001_F,                学生一|101
            _101_5001_F,                     101|101
            _LATE_101_5001_F,                101|101|late
            2026001_101_5001_F,              2026001|101
            student7_101_5001_F,             student7|101
            student_one_101_5001_F,          student_one|101
            student--one_late_101_5001_F,    student--one|101|late
            student_1_101_5001_F,            student_1|101
            student_1_LATE_101_5001_F,       student_1|101|late
            studentone_101_5001_2026001_F,   studentone|101
            studentone_101_5001_1_2_F,       studentone|101
            σ¡ªτöƒ_101_5001_F,               σ¡ªτöƒ|101
            one_101_5001_v_1_102_5002_F,     one|101
            group1_101_5001_F,               group1|101
            anon_Ab3xZ_5001_F,               anon_Ab3xZ|anon_Ab3xZ
            LATE_anon_12345_5001_F,          anon_12345|anon_12345|late
            """)
    void canvasNamesAreRead(String name, String student) throws IOException {
        String source = "class MyThoughtFilter {}";
        Tree files = Tree.of(name.replace("F", FILE), source).with("other_102_5002_" + FILE, "other");

        assertThat(rows(ofClass(zip(files)))).containsExactlyInAnyOrder(student + "|" + source, "other|102|other");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Student One_12_assignsubmission_file_/F,            Student One|12
            Student One_12_assignsubmission_file/a/b/F,         Student One|12
            Student One_12_assignsubmission_file_F,             Student One|12
            学生 一_12_assignsubmission_file/F,                  学生 一|12
            2026001_Student 1_12_assignsubmission_file/F,       2026001_Student 1|12
            Participant_12_assignsubmission_file/F,             Participant|12
            Group A-Student One_12_assignsubmission_file_/F,    Group A-Student One|12
            Default group_assignsubmission_file/F,              Default group|
            """)
    void moodleNamesAreRead(String name, String student) throws IOException {
        assertIs(ofClass(zip(Tree.of(name.replace("F", FILE), "x"))), Platform.MOODLE, List.of(student + "|x"));
    }

    @Test
    void typedTextAndWebAddressesBelongToTheirStudents() throws IOException {
        Tree canvas = Tree.of("one_101_text.html", "").with("two_LATE_102_link.html", "");
        Tree moodle = Tree.of("One_1_assignsubmission_onlinetext/onlinetext.html", "see the file")
                .with("One_1_assignsubmission_file/" + FILE, "one")
                .with("Two_2_assignsubmission_onlinetext_onlinetext.html", "");

        assertThat(rows(ofClass(zip(canvas))))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("one|101|").contains("text.html"),
                        row -> assertThat(row).startsWith("two|102|late|").contains("link.html"));
        assertThat(rows(ofClass(zip(moodle))))
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("One|1|one"),
                        row -> assertThat(row).startsWith("Two|2|").contains("onlinetext.html"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "class/"})
    void withoutAPlatformEachFolderOrZipIsAStudent(String wrapper) throws IOException {
        Tree students = Tree.of("one/work/" + FILE, "one")
                .with("three/", "")
                .with("two.ZIP", Tree.of(FILE, "two").zip());

        for (Path path : both(new Tree().with(wrapper, students), "all")) {
            assertIs(ofClass(path), Platform.NONE, List.of("one||one", "three||-", "two||two"));
        }
    }

    @Test
    void aClassOfOneIsNotTakenForAWrapper() throws IOException {
        Tree files = Tree.of("one/ch08/thoughtfilter/" + FILE, "one").with("one/ch02/", "");

        assertThat(rows(ofClass(zip(files)))).containsExactly("one||one");
    }

    @Test
    void numbersInNamesDoNotMakeACanvasDownload() throws IOException {
        byte[] work = Tree.of(FILE, "x").zip();
        Tree byDate = Tree.of("one_2026_11_lab.zip", work).with("two_2026_12_lab.zip", work);
        Tree withPhotos = Tree.of(FILE, "x").with("img_11_12_a.png", "").with("img_13_14_a.png", "");

        assertIs(ofClass(zip(byDate)), Platform.NONE, List.of("one_2026_11_lab||x", "two_2026_12_lab||x"));
        assertIs(of(withPhotos.writeFolder(folder.resolve("one"))), Platform.NONE, List.of("one||x"));
    }

    @Test
    void namesFromChineseWindowsStayApartAndAreReadWithTheEncoding() throws IOException {
        Tree files = Tree.of("学生一/" + FILE, "one").with("学生二/" + FILE, "two");
        Path zip = Files.write(folder.resolve("class.zip"), files.zip(out -> out.setEncoding("GBK")));

        assertThat(rows(ofClass(zip))).hasSize(2);
        assertThat(rows(Download.ofClass(zip, Charset.forName("GBK")))).containsExactly("学生一||one", "学生二||two");
    }

    @Test
    @EnabledOnOs(OS.LINUX) // Other systems store only Unicode names.
    void suchNamesStayApartOnDiskToo() throws IOException {
        Files.createDirectory(Path.of(URI.create(folder.toUri() + "%D2%BB%B8%F6")));
        Files.createDirectory(Path.of(URI.create(folder.toUri() + "%B6%FE%B8%F6")));

        assertThat(rows(ofClass(folder))).containsExactly("%B6%FE%B8%F6||-", "%D2%BB%B8%F6||-");
        assertThat(rows(Download.ofClass(folder, Charset.forName("GBK")))).containsExactly("一个||-", "二个||-");
    }

    @Test
    void aPathIsNamedAfterItsOwnerUnlessTwoWouldShareTheName() throws IOException {
        Tree.of("one/work/", "")
                .with("two/work.zip", new Tree().zip())
                .with("a/user/", "")
                .with("b/user/", "")
                .writeFolder(folder);
        Path a = folder.resolve("a/user");
        Path b = folder.resolve("b/user");

        assertThat(rows(of(folder.resolve("two/work.zip"), folder.resolve("one/work"), a.resolve("."))))
                .containsExactly("two||-", "one||-", "user||-");
        assertThat(rows(of(a, b, a))).containsExactly(a + "||-", b + "||-");
    }

    @Test
    void whatBelongsToNoStudentIsListed() throws IOException {
        Path canvas = CLASS.canvasDownload()
                .with("marks.csv", "")
                .with("feedback/one.txt", "")
                .with("Thumbs.db", "")
                .writeFolder(folder);
        Path missing = folder.resolve("missing");

        try (Download download = ofClass(canvas)) {
            assertThat(download.skipped()).containsExactly("feedback", "marks.csv");
        }
        try (Download download = of(folder.resolve("feedback"), missing, folder.resolve("marks.csv"))) {
            assertThat(download.skipped())
                    .containsExactly(
                            missing.toString(), folder.resolve("marks.csv").toString());
        }
    }

    @Test
    void oneStudentsBadZipCostsOnlyThatRow() throws IOException {
        Tree files = Tree.of("one_1_7_work.zip", "not a zip").with("two_2_8_" + FILE, "two");

        assertThat(rows(ofClass(zip(files))))
                .containsExactly("one|1|work.zip is damaged, or is not a zip file; get a new copy of it", "two|2|two");
    }

    @Test
    void aClassThatCannotBeReadIsRefusedWithTheCause() throws IOException {
        byte[] whole = CLASS.canvasDownload().zip();

        assertRefused(folder.resolve("missing"), "no file or folder");
        assertRefused(Files.write(folder.resolve("cut.zip"), Arrays.copyOf(whole, whole.length / 2)), "damaged");
        assertRefused(Files.writeString(folder.resolve("class.rar"), "Rar!"), "unpack it");
        assertRefused(zip(Tree.of("A_1_assignsubmission_file/../B_2_assignsubmission_file/" + FILE, "")), "outside");
        assertRefused(zip(Tree.of("notes.txt", "")), "found no submissions");
        assertRefused(zip(Tree.of("work/ch08/thoughtfilter/" + FILE, "")), "leave out --class");
        assertRefused(
                zip(new Tree().with("a/", CLASS.canvasDownload()).with("b/", CLASS.moodleDownload())),
                "both Canvas and Moodle");
        assertThatThrownBy(() -> of(folder.resolve("missing")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("missing is not a folder");
    }

    private static void assertRefused(Path path, String cause) {
        assertThatThrownBy(() -> ofClass(path))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause);
    }

    private static void assertIs(Download download, Platform platform, List<String> rows) {
        assertThat(download.platform()).isEqualTo(platform);
        assertThat(download.skipped()).isEmpty();
        assertThat(rows(download)).isEqualTo(rows);
    }

    private List<Path> both(Tree files, String name) throws IOException {
        return List.of(files.writeZip(folder.resolve(name + ".zip")), files.writeFolder(folder.resolve(name)));
    }

    private Path zip(Tree files) throws IOException {
        return files.writeZip(Files.createTempFile(folder, "class", ".zip"));
    }

    private static Path[] entries(Path parent) throws IOException {
        try (Stream<Path> paths = Files.list(parent)) {
            return paths.sorted().toArray(Path[]::new);
        }
    }

    @Test
    void zipsThatShareAPrefixWithNumbersAreNotOneCanvasStudent() throws IOException {
        Tree zips = Tree.of("hw_1_2026001_a.zip", Tree.of(FILE, "one").zip())
                .with("hw_1_2026002_b.zip", Tree.of(FILE, "two").zip());

        assertThat(rows(ofClass(zips.writeFolder(folder.resolve("class")))))
                .containsExactly("hw_1_2026001_a||one", "hw_1_2026002_b||two");
    }

    private static Download ofClass(Path path) {
        return Download.ofClass(path, UTF_8);
    }

    private static Download of(Path... paths) {
        return Download.of(List.of(paths), UTF_8);
    }

    private static List<String> rows(Download download) {
        try (download) {
            return download.submissions().stream().map(DownloadTest::row).toList();
        }
    }

    private static String row(Submission submission) {
        Student student = submission.student();
        String start = student.name() + "|" + student.id() + (student.late() ? "|late|" : "|");
        try {
            return start + submission.answerTo(LAB).map(Answer::source).orElse("-");
        } catch (RejectedException e) {
            return start + e.getMessage();
        }
    }
}
