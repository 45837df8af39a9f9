package freyalab.cli.course;

import static freyalab.cli.CourseFolder.JAR;
import static freyalab.cli.course.Folders.contents;
import static freyalab.cli.course.Folders.refused;
import static freyalab.cli.course.Folders.run;
import static freyalab.cli.course.Folders.succeeded;
import static freyalab.cli.course.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.cli.Filters;
import freyalab.cli.LabJar;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpgradeIT {
    private static final String POM = "META-INF/maven/freyalab/freya-cli/pom.properties";
    private static final String LESSON = "chapters/ch08-streaming/README.md";
    private static final String OTHER_LESSON = "chapters/ch07-compaction/README.md";
    private static final String AUTOGRADER = "gradescope/run_autograder";

    private static Path newer;
    private static Map<String, String> fresh;

    @TempDir
    Path temp;

    @BeforeAll
    static void makeANewerJar(@TempDir Path shared) throws Exception {
        newer = Files.copy(JAR, shared.resolve("newer.jar"));
        put(newer, Map.of(POM, "version=99.10.0", "course/" + LESSON, "# A new lesson\n"));
        fresh = contents(CourseFolder.init(shared).root());
    }

    @Test
    void aFolderOfTheFirstReleaseBecomesAFreshOneAndKeepsAllThatIsTheUsers() throws Exception {
        Path folder = firstRelease();
        Map<String, String> edits = Map.of(LESSON, "my notes", AUTOGRADER, "SEED=4711", "chapters/gone/B.java", "mine");
        Map<String, String> own = Map.of("work/ch08/My.java", "a", "work/.progress", "b", "chapters/notes.md", "c");
        writeAll(folder, edits);
        writeAll(folder, own);
        write(folder.resolve(OTHER_LESSON), "\uFEFFold\r\nlesson\r\n");

        String said = succeeded(run(JAR, "init", folder));

        var expected = new HashMap<>(fresh);
        expected.putAll(own);
        edits.forEach((path, text) -> expected.put("backup-1/" + path, text));
        assertThat(contents(folder)).containsExactlyInAnyOrderEntriesOf(expected);
        assertThat(folder.resolve("chapters/gone")).doesNotExist();
        assertThat(folder.resolve("lab")).isExecutable();
        assertThat(said)
                .contains("from 0.1.0 to " + LabJar.version(), "removed: 2", "LABS and SEED")
                .contains(edits.keySet())
                .doesNotContain(OTHER_LESSON);
        assertThat(succeeded(run(JAR, "init", folder))).contains("up to date");
    }

    @Test
    void theRunningScriptUpgradesItsOwnFolderWhichKeepsItsChoicesAndRefusesToGoBack() throws Exception {
        var course = new CourseFolder(temp.toRealPath().resolve("course"));
        succeeded(run(JAR, "init", course.root(), "--lab", "thought-filter", "--no-solutions"));
        course.save(Filters.LAB, Filters.SOLUTION);
        succeeded(course.lab("check", "thought-filter"));
        Map<String, String> work = contents(course.root().resolve("work"));

        assertThat(succeeded(course.lab("upgrade", newer.toString())))
                .contains("to 99.10.0", "changed: 1, added: 0, removed: 0", "lessons: ch08-streaming\n")
                .contains("Labs: ch08/thought-filter. The source of the solutions is left out.");

        assertThat(contents(course.root().resolve("work"))).isEqualTo(work);
        assertThat(course.root().resolve(LESSON)).hasContent("# A new lesson");
        assertThat(refused(course.lab("solution", "thought-filter"))).contains("teacher");
        assertThat(course.root().resolve(".cache").toFile().list()).hasSize(1);
        assertThat(refused(course.lab("upgrade", JAR.toString()))).contains("older version");
        assertThat(refused(run(JAR, "init", course.root()))).contains("older version");
        assertThat(refused(course.lab("upgrade", "README.md"))).contains("not a jar of Freya Lab");
    }

    @Test
    void aTeachersJarBringsItsListAndAnEditStaysWhileTheVersionDoes() throws Exception {
        Path folder = temp.resolve("course");
        Path handout = temp.resolve("handout.jar");
        succeeded(run(JAR, "init", folder, "--lab", "safe-cut", "--no-solutions"));
        succeeded(run(JAR, "handout", handout, "--lab", "sampling"));
        write(folder.resolve(AUTOGRADER), "SEED=4711");

        assertThat(succeeded(run(handout, "init", folder)))
                .contains("Labs: ch00/sampling. The solutions are included.", "before: ch07/safe-cut", AUTOGRADER);

        assertThat(contents(folder)).containsEntry(AUTOGRADER, "SEED=4711").containsOnlyKeys(fresh.keySet());
    }

    @Test
    void anUpgradeThatFillsTheDiskCanBeRunAgain() throws Exception {
        Path folder = firstRelease();
        write(folder.resolve(LESSON), "my notes");
        ProcessBuilder limited = Folders.java(JAR, "init", folder);
        limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 2000; exec \"$@\"", "sh"));

        Result failed = CourseFolder.run(limited);
        assertThat(failed.err()).contains("lab.jar: File too large");
        assertThat(failed.out()).contains("backup-1", LESSON);
        assertThat(succeeded(run(JAR, "init", folder))).contains("from 0.1.0", "ch08-streaming");

        var expected = new HashMap<>(fresh);
        expected.put("backup-1/" + LESSON, "my notes");
        assertThat(contents(folder)).containsExactlyInAnyOrderEntriesOf(expected);
    }

    @Test
    void aNewerJarThatWasCopiedOverTheOldOneLosesNoEdit() throws Exception {
        Path folder = firstRelease();
        write(folder.resolve(LESSON), "my notes");
        Files.write(folder.resolve("lab.jar"), Files.readAllBytes(JAR));

        succeeded(run(folder.resolve("lab.jar"), "init", folder));

        assertThat(contents(folder)).containsAllEntriesOf(fresh).containsEntry("backup-1/" + LESSON, "my notes");
    }

    @Test
    void aFileOfTheUsersThatHasANameOfTheNewCourseStopsTheUpgrade() throws Exception {
        Path folder = firstRelease();
        write(folder.resolve("README.zh-CN.md"), "my translation");

        assertRefusedWithNothingWritten(folder, "README.zh-CN.md is yours");
    }

    @ParameterizedTest
    @ValueSource(strings = {LESSON, "chapters/ch08-streaming", "chapters/gone", "lab.jar"})
    void nothingIsWrittenThroughALink(String path) throws Exception {
        Path folder = firstRelease();
        Files.createSymbolicLink(folder.resolve(path), Files.move(folder.resolve(path), temp.resolve("outside")));

        assertRefusedWithNothingWritten(folder, path + " is a link");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<<<<<<< HEAD",
                "",
                "{\"version\":1}",
                "{\"version\":1,\"course\":\"0.2.0\",\"handout\":{\"chosen\":[],\"solutions\":true},"
                        + "\"files\":{\"../outside\":\"0\"}}"
            })
    void aDamagedManifestIsNamed(String json) throws Exception {
        Path folder = firstRelease();
        write(folder.resolve(".course.json"), json);

        assertRefusedWithNothingWritten(folder, ".course.json is damaged");
    }

    private void assertRefusedWithNothingWritten(Path folder, String reason) throws Exception {
        Map<String, String> before = contents(temp);
        assertThat(refused(run(JAR, "init", folder))).contains(reason);
        assertThat(contents(temp)).isEqualTo(before);
    }

    /** As 0.1.0 made it: with no manifest, and with each file as its jar has it. */
    private Path firstRelease() throws IOException {
        Path folder = temp.resolve("old course");
        var entries = new HashMap<>(Map.of(POM, "version=0.1.0-SNAPSHOT", "templates/" + AUTOGRADER, "SEED=2718"));
        write(folder.resolve(AUTOGRADER), "SEED=2718");
        for (String path :
                List.of("lab", "lab.cmd", LESSON, OTHER_LESSON, "chapters/gone/A.java", "chapters/gone/B.java")) {
            entries.put("course/" + path, "old\nlesson\n");
            write(folder.resolve(path), "old\nlesson\n");
        }
        put(folder.resolve("lab.jar"), entries);
        return folder;
    }

    private static void put(Path jar, Map<String, String> entries) throws IOException {
        try (var zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            writeAll(zip.getPath("/"), entries);
        }
    }

    private static void writeAll(Path folder, Map<String, String> files) throws IOException {
        for (var file : files.entrySet()) {
            write(folder.resolve(file.getKey()), file.getValue());
        }
    }
}
