package freyalab.cli.download;

import static freyalab.cli.Filters.LAB;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import freyalab.cli.Filters;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.Answer;
import freyalab.kit.work.RejectedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of one student's files is the answer. */
class SubmissionTest {
    private static final String FILE = "MyThoughtFilter.java";
    private static final String IN_PLACE = "work/ch08/thoughtfilter/" + FILE;
    private static final String SOURCE = "// 思考过程\nclass MyThoughtFilter {\n}\n";
    private static final Charset GBK = Charset.forName("GBK");

    // Offsets in an entry of a zip's index.
    private static final int SYSTEM = 5;
    private static final int FLAGS = 8;
    private static final int METHOD = 10;
    private static final int CRC = 16;
    private static final int SIZE = 24;
    private static final int MODE = 40;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                FILE,
                IN_PLACE,
                "upload/" + IN_PLACE,
                "mythoughtfilter.JAVA",
                "MyThoughtFilter-1.java",
                "MyThoughtFilter (1).java",
                "MyThoughtFilter - 副本.java",
                "homework.java"
            })
    void theAnswerIsFoundWhereverAnUploadLeftIt(String path) throws IOException {
        Tree files = Tree.of(path, SOURCE);

        assertThat(source(files)).contains(SOURCE);
        assertThat(source(zipped(files))).contains(SOURCE);
        assertThat(source(zipped(zipped(files)))).contains(SOURCE);
    }

    @ParameterizedTest
    @ValueSource(strings = {FILE, "MyThoughtFilter (2)-1.java"})
    void aFileWithTheRightNameIsTheAnswerWhateverItHolds(String name) throws IOException {
        assertThat(source(Tree.of(name, "not Java"))).contains("not Java");
    }

    @Test
    void backslashesAndNamesInGbkDoNotHideIt() throws IOException {
        byte[] zip = Tree.of("作业\\work\\" + FILE, SOURCE)
                .with("作业\\work\\target\\" + FILE, "old")
                .zip(out -> out.setEncoding("GBK"));

        assertThat(source(Tree.of("work.zip", zip))).contains(SOURCE);
    }

    @Test
    void twoDifferentFilesAreNamedAndNeitherIsChosen() {
        assertRejected(
                Tree.of(IN_PLACE, SOURCE).with("MyThoughtFilter (1).java", SOURCE + "// new"),
                "two different files",
                IN_PLACE,
                "MyThoughtFilter (1).java");
        assertRejected(zipped(Tree.of(FILE, SOURCE).with(FILE, "other")), "two different files");
        assertRejected(zipped(Tree.of(FILE, SOURCE)).with(FILE, "other"), "work.zip/" + FILE);
    }

    @Test
    void copiesThatDifferOnlyInLineEndingsOrAByteOrderMarkAreOne() throws IOException {
        Tree files = Tree.of("a/" + FILE, "\uFEFF" + SOURCE).with("b/" + FILE, SOURCE.replace("\n", "\r\n"));

        assertThat(source(files)).contains(SOURCE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "work/backups/thought-filter-1.java.txt",
                "work/target/classes/MyThoughtFilter.class",
                "work/target/" + FILE,
                "__MACOSX/work/" + FILE,
                "work/._" + FILE,
                "work/.history/MyThoughtFilter_20260302.java"
            })
    void whatToolsLeaveBehindNeverCounts(String path) throws IOException {
        Tree litter = Tree.of(path, "class MyThoughtFilter { int old; }").with("work/pom.xml", "");

        assertThat(source(zipped(litter))).isEmpty();
        assertThat(source(litter.with(IN_PLACE, SOURCE))).contains(SOURCE);
    }

    @Test
    void aLabThatIsLeftOutIsNotHandedIn() throws IOException {
        Tree files = Tree.of("work/ch02/steplimit/MyLoop.java", "// Like class MyThoughtFilter.\nclass MyLoop {}")
                .with("report.docx", "");

        assertThat(source(files)).isEmpty();
        assertThat(source(new Tree())).isEmpty();
    }

    @Test
    void theWholeCourseFolderMayBeHandedIn() throws IOException {
        Tree course = Tree.of("lab.jar", new byte[26 * Limits.MB])
                .with("lab", "")
                .with("chapters/ch08/NaiveThoughtFilter.java", "class NaiveThoughtFilter {}")
                .with("workbench/cli/src/test/resources/" + FILE, "a sample")
                .with(IN_PLACE, SOURCE);

        assertThat(source(zipped(new Tree().with("course/", course)))).contains(SOURCE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "work.rar",
                "work.7z",
                "work.tar.gz",
                "MyThoughtFilter.class",
                "MyThoughtFilter.java.txt",
                "MyThoughtFilter.docx",
                "answer.txt"
            })
    void anAnswerInAnotherFormIsNotTakenForAMissingOne(String name) throws IOException {
        Tree files = Tree.of(name, SOURCE).with("MyLoop.java", "class MyLoop {}");

        assertRejected(files, name, FILE);
        assertThat(source(files.with(FILE, SOURCE))).contains(SOURCE);
    }

    @Test
    void aDocumentWithoutAnyJavaFileNeedsAPerson() {
        assertRejected(Tree.of("homework.docx", ""), "homework.docx");
    }

    @Test
    void anotherEncodingIsNeverGuessedAndNeverGarblesUtf8() throws IOException {
        Tree inGbk = Tree.of("homework.java", SOURCE.getBytes(GBK));

        assertRejected(inGbk, "homework.java", "--encoding");
        assertRejected(Tree.of("homework.java", "class MyThoughtFilter {}".getBytes(UTF_16LE)), "--encoding");
        assertThat(answer(write(inGbk), GBK).map(Answer::source)).contains(SOURCE);
        assertThat(answer(write(Tree.of(FILE, SOURCE)), GBK).map(Answer::source))
                .contains(SOURCE);
    }

    @Test
    void onlyTheHelpersThatItUsesComeWithIt() throws IOException {
        Tree files = Tree.of(FILE, "class MyThoughtFilter { Tags tags; }")
                .with("Tags-1.java", "class Tags {}")
                .with("Draft.java", "// 草稿".getBytes(GBK))
                .with("old/Tags.java", "class Tags { int old; }");

        assertThat(answer(write(files), UTF_8).orElseThrow().helpers())
                .containsExactly(entry("Tags.java", "class Tags {}"));
        assertRejected(zipped(files.with("Tags-1.java", "class Tags { int other; }")), "same helper class");
    }

    @ParameterizedTest
    @ValueSource(strings = {FILE, "work", "work.zip"})
    void aLinkToAnotherStudentsFilesIsNotFollowed(String name) throws IOException {
        Path theirs = write(zipped(Tree.of(FILE, SOURCE)).with(FILE, SOURCE).with(IN_PLACE, SOURCE));
        Path mine = write(Tree.of("MyLoop.java", ""));
        Files.createSymbolicLink(mine.resolve(name), theirs.resolve(name));

        assertThatThrownBy(() -> answer(mine, UTF_8)).hasMessageContainingAll(name, "outside");
    }

    @Test
    void aLinkInAZipIsNotTakenForTheAnswer() {
        assertRejected(patched(entry -> entry.put(SYSTEM, (byte) 3).putShort(MODE, (short) 0xA1FF)), "link");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../evil.txt", "a/../../evil.txt", "..\\evil.txt", "/tmp/evil.txt", "C:\\evil.txt"})
    void aZipThatLeadsOutsideItsFolderIsRefused(String name) {
        assertRejected(zipped(Tree.of(FILE, SOURCE).with(name, "")), "evil.txt", "outside");
    }

    @Test
    void aZipThatCannotBeTrustedIsRefusedWithTheCause() {
        assertRejected(patched(entry -> entry.putShort(FLAGS, (short) 1)), "encrypted");
        assertRejected(patched(entry -> entry.putShort(METHOD, (short) 93)), "compression method");
        assertRejected(patched(entry -> entry.putInt(CRC, 0)), "damaged");
        assertRejected(patched(entry -> entry.putInt(SIZE, 5)), "damaged");
        assertRejected(patched(entry -> entry.putInt(SIZE, 500)), "damaged");
        assertRejected(Tree.of("work.zip", "").with(FILE, SOURCE), "work.zip is damaged");
    }

    @Test
    void noChangedByteOfAZipCrashesOrChangesTheAnswer() throws IOException {
        byte[] whole = Tree.of("answer.java", SOURCE).zip();
        Path zip = folder.resolve("one.zip");
        for (int i = 0; i < whole.length; i++) {
            byte[] bytes = whole.clone();
            bytes[i] ^= (byte) 0xFF;
            Files.write(zip, bytes);
            try {
                assertThat(answer(zip, UTF_8).map(Answer::source))
                        .as("byte %d", i)
                        .contains(SOURCE);
            } catch (RejectedException e) {
                assertThat(e).hasMessageContaining("one.zip");
            }
        }
    }

    @Test
    void eachLimitIsNamed() {
        Tree deep = Tree.of(FILE, SOURCE);
        for (int i = 0; i <= Limits.ZIP_DEPTH; i++) {
            deep = zipped(deep);
        }
        var many = new Tree();
        for (int i = 0; i <= Limits.ENTRIES; i++) {
            many.with(i + ".md", "");
        }
        var large = new Tree();
        for (int i = 0; i <= Limits.ALL_SOURCE_BYTES / Limits.MB; i++) {
            large.with(i + ".java", new byte[Limits.MB]);
        }

        assertRejected(deep, "more than 4 zips deep");
        assertRejected(Tree.of("work.zip", many.zip(out -> out.setLevel(Deflater.NO_COMPRESSION))), "20,000 files");
        assertRejected(zipped(large), "20 MB of source");
        assertRejected(zipped(Tree.of("a/".repeat(1000) + FILE, SOURCE)), "more than 40 deep");
        assertRejected(Tree.of(FILE, new byte[Limits.MB + 1]), "larger than 1 MB");
        assertRejected(patched(entry -> entry.putInt(SIZE, Limits.UNPACKED_BYTES + 1)), "more than 200 MB");
    }

    @Test
    void aFileNameCannotBreakTheLineOrControlTheTerminal() {
        assertRejected(zipped(Tree.of("a\n\u001b[2J.rar", "")), "a \\u001");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Filter.java", "MyThoughtFilter.java.txt", "final.rar", "work.jar"})
    void workInAnotherFormIsNotHiddenByAStarterOrByAnotherLab(String name) {
        String work = "class Filter implements Cloneable, ThoughtFilter {}";

        assertRejected(Tree.of(FILE, Filters.STARTER).with(name, work), name);
        assertRejected(Tree.of("MySampler.java", "class MySampler {}").with(name, work), name);
    }

    @Test
    void anotherLabsAnswerIsNoHelper() throws IOException {
        Tree files = Tree.of(FILE, "class MyThoughtFilter { java.util.Map.Entry<?, ?> entry; }")
                .with("MySampler.java", "class MySampler {} record Entry() {}");

        assertThat(answer(write(files), GBK).orElseThrow().helpers()).isEmpty();
    }

    @Test
    void noTwoLabsHaveFilesOfTheSameName() {
        assertThat(Course.labs()).extracting(Lab::learnerSimpleName).doesNotHaveDuplicates();
    }

    private static Tree zipped(Tree files) {
        return Tree.of("work.zip", files.zip());
    }

    /** A zip of the answer, with a change to its entry in the index. */
    private static Tree patched(Consumer<ByteBuffer> change) {
        byte[] zip = Tree.of(FILE, SOURCE).zip();
        int start = new String(zip, ISO_8859_1).indexOf("PK\1\2");
        change.accept(ByteBuffer.wrap(zip).position(start).slice().order(ByteOrder.LITTLE_ENDIAN));
        return Tree.of("work.zip", zip);
    }

    private void assertRejected(Tree files, String... words) {
        assertThatThrownBy(() -> source(files))
                .isInstanceOf(RejectedException.class)
                .hasMessageContainingAll(words)
                .hasMessageNotContaining("\n");
    }

    private Optional<String> source(Tree files) throws IOException {
        return answer(write(files), UTF_8).map(Answer::source);
    }

    private Path write(Tree files) throws IOException {
        return files.writeFolder(Files.createTempDirectory(folder, "student"));
    }

    private static Optional<Answer> answer(Path student, Charset encoding) {
        try (var download = Download.of(List.of(student), encoding)) {
            return download.submissions().get(0).answerTo(LAB);
        }
    }
}
