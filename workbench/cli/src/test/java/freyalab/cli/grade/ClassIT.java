package freyalab.cli.grade;

import static freyalab.cli.Filters.LAB;
import static freyalab.cli.Filters.SOLUTION;
import static freyalab.cli.Filters.STARTER;
import static freyalab.cli.Filters.doing;
import static freyalab.cli.grade.Samples.rows;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.cli.LabJar;
import freyalab.cli.download.SampleClass;
import freyalab.cli.download.Tree;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import java.io.BufferedReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a platform's download to its gradebook, as a teacher does it. */
class ClassIT {
    private static final String FILE = "MyThoughtFilter.java";
    private static final String OWN = doing("int mine = 1;", SOLUTION);
    private static final SampleClass CLASS = new SampleClass()
            .student("Student One", 101, Tree.of("MyThoughtFilter-1.java", "\uFEFF" + OWN.replace("\n", "\r\n")))
            .lateStudent("Student Two", 102, Tree.of("work.zip", zipWithHelper()))
            .student("学生三", 103, Tree.of("mythoughtfilter.java", SOLUTION.replaceFirst("package .*;", "")))
            .student("Student Four", 104, Tree.of(FILE, STARTER))
            .student("Student Five", 105, Tree.of(FILE, STARTER).with("MyThoughtFilter (1).java", OWN))
            .student("Student Six", 106, Tree.of(FILE, ("// 注释\n" + OWN).getBytes(Charset.forName("GBK"))))
            .student("Student Seven", 107, Tree.of(FILE, doing("int x = 1；", STARTER)));

    private static CourseFolder course;

    @TempDir
    Path folder;

    @BeforeAll
    static void init(@TempDir Path temp) throws Exception {
        course = CourseFolder.init(temp);
    }

    private static byte[] zipWithHelper() {
        return Tree.of("work/src/" + FILE, doing("Log.note();", SOLUTION).replaceFirst("package .*;", "package src;"))
                .with("work/src/Log.java", "package src; public class Log { static void note() {} }")
                .with("__MACOSX/work/src/._" + FILE, new byte[] {0, 5, -1})
                .zip();
    }

    @Test
    void aCanvasDownloadBecomesItsGradebookFile() throws Exception {
        Path zip = CLASS.canvasDownload().writeZip(folder.resolve("submissions.zip"));
        Path export = CLASS.canvasExport(folder.resolve("export.csv"));
        Path page = folder.resolve("lecture.html");

        Result result = grade(zip, "--worksheet=" + export, "--assignment=Lab 1", "--html=" + page);

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(rows(folder.resolve("marks/canvas.csv")).values())
                .filteredOn(row -> !row.get("ID").isEmpty())
                .map(row -> row.get("ID") + "=" + row.get("Lab 1 (71)"))
                .containsExactlyInAnyOrder("101=50", "102=50", "103=50", "104=0", "107=0");
        var marks = rows(folder.resolve("marks/marks.csv"));
        assertThat(marks).hasSize(7);
        assertThat(marks.get("studenttwo"))
                .containsAllEntriesOf(Map.of("id", "102", "late", "yes", "score", "5", "seed", "4711", "notes", ""));
        assertThat(marks.get("学生三").get("notes")).contains("the published solution");
        assertThat(marks.get("studentfour").get("notes")).contains("the unchanged starter");
        assertThat(marks.get("studentfive").get("notes")).contains("not marked", "MyThoughtFilter (1).java");
        assertThat(marks.get("studentsix").get("notes")).contains("not marked", "--encoding");
        assertThat(marks.get("studentseven").get("notes")).contains("does not compile", "FULLWIDTH SEMICOLON");
        assertThat(result.err()).contains("studentfive (105) needs your attention");
        assertThat(folder.resolve("marks/feedback").toFile().list()).hasSize(7);
        for (String file : List.of("marks/canvas.csv", "marks/feedback/studentfour-104-feedback.txt", "lecture.html")) {
            assertThat(Files.readString(folder.resolve(file))).contains(LabJar.version() + ", seed 4711");
        }
    }

    @Test
    void aMoodleDownloadFillsInTheTeachersWorksheet() throws Exception {
        Path download = CLASS.moodleDownload().writeFolder(folder.resolve("download"));
        Path worksheet = CLASS.moodleWorksheet(folder.resolve("worksheet.csv"));

        Result result = grade(download, "--worksheet=" + worksheet, "--encoding=GBK");

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(rows(folder.resolve("marks/moodle.csv")).values())
                .map(row -> row.get("Identifier").replace("Participant ", "") + "=" + row.get("Grade"))
                .map(cell -> cell.replace(".00", ""))
                .containsExactlyInAnyOrder("101=100", "102=100", "103=100", "104=0", "105=", "106=100", "107=0");
        var marks = rows(folder.resolve("marks/marks.csv"));
        assertThat(List.of(marks.get("Student One"), marks.get("Student Six")))
                .allSatisfy(row -> assertThat(row.get("notes")).contains("group thought-filter-1 (2 students)"));
    }

    @Test
    void everyStarterScoresZeroAndEverySolutionInFullInTheSandbox() throws Exception {
        for (Lab<?> lab : Course.labs()) {
            CourseFolder.save(folder.resolve("class/starters"), lab, LearnerSource.starter(lab));
            CourseFolder.save(folder.resolve("class/solutions"), lab, LearnerSource.solution(lab));
        }
        Path csv = folder.resolve("marks.csv");

        Result result = course.lab("grade", "--class", folder.resolve("class").toString(), "--stretch", "--csv=" + csv);

        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(rows(csv).get("starters")).containsEntry("score", "0");
        Map<String, String> solutions = rows(csv).get("solutions");
        assertThat(solutions.get("score")).as(result.out()).isEqualTo(solutions.get("max_score"));
        assertThat(result.out()).doesNotContain("sandbox");
    }

    @Test
    void anOldGradebookFileIsNamedAndADeviceGetsNoFolderBesideIt() throws Exception {
        Tree.of("marks/canvas.csv", "old").with("class/user/" + FILE, OWN).writeFolder(folder);

        Result result = grade(folder.resolve("class"), "--csv=/dev/null");

        assertThat(result.err()).contains("canvas.csv is from an earlier run", "one student's work");
        assertThat(folder.resolve("marks/feedback/user-feedback.txt")).exists();
    }

    @Test
    void anInterruptedRunResumes() throws Exception {
        var students = new Tree();
        for (int i = 0; i < 8; i++) {
            students.with("user-" + i + "/" + FILE, doing("int mine = " + i + ";", SOLUTION));
        }
        Path zip = students.writeZip(folder.resolve("class.zip"));
        Process first = command(zip, "--jobs=1").start();
        try (BufferedReader progress = first.errorReader(StandardCharsets.UTF_8)) {
            assertThat(progress.lines().anyMatch(line -> line.contains("2 of 8")))
                    .isTrue();
        } finally {
            first.destroyForcibly().waitFor();
        }

        Result second = grade(zip);

        assertThat(second.err()).containsPattern("Resuming: [2-8] of 8");
        assertThat(rows(folder.resolve("marks/marks.csv")).values())
                .hasSize(8)
                .allSatisfy(row -> assertThat(row).containsEntry("score", "5"));
        assertThat(course.root().resolveSibling("home/grading")).isEmptyDirectory();
    }

    @Test
    void submitWritesWhatTheTeacherMarks() throws Exception {
        Path file = course.save(LAB, doing("Log.note();", SOLUTION));
        Files.writeString(file.resolveSibling("Log.java"), "class Log { static void note() {} }");
        Files.writeString(file.resolveSibling("Draft.java"), "class Draft { it does not compile");
        Path zip = folder.resolve("mine.zip");

        Result submitted = course.lab("submit", "--lab=thought-filter,safe-cut", "--out=" + zip);

        assertThat(submitted.out())
                .as(submitted.err())
                .contains("work/ch08/thoughtfilter/Log.java", "not handed in", "It would score 5 of 10")
                .doesNotContain("Draft");
        assertThat(course.lab("grade", zip.toString(), "--lab=thought-filter,safe-cut")
                        .out())
                .contains("5/10");
    }

    private Result grade(Path download, String... options) throws Exception {
        return CourseFolder.run(command(download, options));
    }

    private ProcessBuilder command(Path download, String... options) {
        ProcessBuilder command = course.command("grade", "--class", download.toString(), "--lab=thought-filter");
        command.command().add("--seed=4711");
        command.command().addAll(List.of(options));
        return command.directory(folder.toFile());
    }
}
