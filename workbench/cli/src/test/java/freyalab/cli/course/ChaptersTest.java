package freyalab.cli.course;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.kit.lab.Course;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Checks the build against the folders in chapters/, so that a new chapter cannot be left out unnoticed. */
class ChaptersTest {
    private static final Path CHAPTERS = CourseFolder.CHECKOUT.resolve("chapters");

    @Test
    void everyChapterAndItsAliasIsAModule() throws IOException {
        var expected = new ArrayList<>(chapters());
        chapters().forEach(chapter -> expected.add(aliasOf(chapter)));

        assertThat(elements("pom.xml", "module")).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void everyChapterIsADependencyOfTheChapterList() throws IOException {
        assertThat(elements("pom.xml", "artifactId")).containsAll(chapters());
    }

    @Test
    void everyAliasStandsForItsOwnChapter() throws IOException {
        for (String chapter : chapters()) {
            String alias = aliasOf(chapter);
            assertThat(elements(alias + "/pom.xml", "artifactId")).containsExactly("freya-lab", alias, chapter);
            assertThat(elements(chapter + "/pom.xml", "artifactId")).startsWith("chapter-parent", chapter);
        }
    }

    @Test
    void theCourseHasALabForEachFolderWithHints() throws IOException {
        List<String> packages = find("*/src/main/java/freyalab/*/*/hints.md").stream()
                .map(hints -> "freyalab." + hints.getName(5) + "." + hints.getName(6))
                .toList();

        assertThat(Course.labs())
                .extracting(lab -> lab.naive().type().getPackageName())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(packages);
    }

    @Test
    void theCourseHasAnExperimentForEachJavaFileBesideALesson() throws IOException {
        List<String> names = find("*/*.java").stream()
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .toList();

        assertThat(Course.experiments()).isNotEmpty().containsExactlyInAnyOrderElementsOf(names);
    }

    private static List<String> chapters() throws IOException {
        return find("ch*-*").stream().map(Path::toString).toList();
    }

    private static String aliasOf(String chapter) {
        return chapter.substring(0, chapter.indexOf('-'));
    }

    /** Paths relative to chapters/. */
    private static List<Path> find(String glob) throws IOException {
        var matcher = CHAPTERS.getFileSystem().getPathMatcher("glob:" + glob);
        try (var paths = Files.walk(CHAPTERS, glob.split("/").length)) {
            return paths.map(CHAPTERS::relativize).filter(matcher::matches).toList();
        }
    }

    private static List<String> elements(String pom, String tag) throws IOException {
        return Pattern.compile("<" + tag + ">(.*?)</")
                .matcher(Files.readString(CHAPTERS.resolve(pom)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
