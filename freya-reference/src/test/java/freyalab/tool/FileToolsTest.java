package freyalab.tool;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.allowlist.AllowList;
import freyalab.message.ToolCall;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileToolsTest {
    @TempDir
    Path root;

    private Approver approver = Approver.NOBODY;

    @Test
    void aNewFileNeedsNoApprovalButASecondWriteInTheSameReplyDoes() {
        assertThat(run(
                        call("write_file", "{'path':'a/b.txt','content':'一'}"),
                        call("write_file", "{'path':'a/../a/b.txt','content':'two'}"),
                        call("read_file", "{'path':'a/b.txt'}")))
                .containsExactly(
                        "Wrote 3 bytes to a/b.txt",
                        "Denied: this call needs the user's approval, and none was given.",
                        "一");
    }

    @Test
    void deletingNeedsApproval() throws IOException {
        Path file = Files.writeString(root.resolve("a.txt"), "one");
        run(call("delete_file", "{'path':'a.txt'}"));
        assertThat(file).exists();

        approver = Approver.ALWAYS;
        assertThat(run(call("delete_file", "{'path':'a.txt'}"))).containsExactly("Deleted a.txt");
        assertThat(file).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void deletingALinkLeavesTheFileBehindIt() throws IOException {
        approver = Approver.ALWAYS;
        Files.createSymbolicLink(root.resolve("link"), Files.writeString(root.resolve("a.txt"), "one"));
        assertThat(run(call("delete_file", "{'path':'link'}"), call("list_dir", "")))
                .containsExactly("Deleted link", "a.txt");
    }

    @Test
    void aListingIsSortedAndMarksFolders() throws IOException {
        Files.createDirectory(root.resolve("b"));
        Files.createFile(root.resolve("a.txt"));
        assertThat(run(call("list_dir", "{}"), call("list_dir", "{'path':'b'}")))
                .containsExactly("a.txt\nb/", "(empty)");
    }

    @Test
    void aLongListingIsTheTrueStartOfTheSortedNamesAndTheCount() throws IOException {
        List<String> names =
                IntStream.range(100_000, 120_000).mapToObj(n -> "f" + n).toList();
        for (String name : names) {
            Files.createFile(root.resolve(name));
        }

        assertThat(run(call("list_dir", "{}")))
                .containsExactly(String.join("\n", names.subList(0, 1993))
                        + "\n[cut: these are the first 1,993 of 20,000 entries]");
    }

    @Test
    void contentThatUtf8CannotStoreLeavesTheOldFile() throws IOException {
        approver = Approver.ALWAYS;
        Path file = Files.writeString(root.resolve("a.txt"), "one");

        assertThat(run(call("write_file", "{'path':'a.txt','content':'\\ud83c'}")))
                .singleElement()
                .asString()
                .contains("surrogate");
        assertThat(file).hasContent("one");
    }

    @Test
    void aByteOrderMarkIsNotPartOfTheText() throws IOException {
        Files.writeString(root.resolve("a.txt"), "\uFEFFone\r\n");
        assertThat(run(call("read_file", "{'path':'a.txt'}"))).containsExactly("one\r\n");
    }

    @Test
    void onlyTheStartOfAHugeFileIsRead() throws IOException {
        Path file = Files.writeString(root.resolve("huge.txt"), "汉".repeat(40_000));
        try (var grown = new RandomAccessFile(file.toFile(), "rw")) {
            grown.seek(1 << 20);
            grown.write(0xFF); // Not UTF-8, so reading this far would fail.
        }
        assertThat(run(call("read_file", "{'path':'huge.txt'}")).get(0))
                .startsWith("汉汉")
                .contains("汉\n[cut:");
    }

    @Test
    void aLineNumberMayBeAStringOrLargerThanALong() throws IOException {
        Files.writeString(root.resolve("a.txt"), "one\ntwo\nthree");
        assertThat(run(call("read_file", "{'path':'a.txt','startLine':'2','endLine':" + "9".repeat(30) + "}")))
                .containsExactly("two\nthree");
    }

    @Test
    void aBinaryFileIsRefused() throws IOException {
        Files.write(root.resolve("a.png"), new byte[] {(byte) 0x89, 'P', 'N', 'G'});
        Files.write(root.resolve("zeros"), new byte[10]);
        assertThat(run(call("read_file", "{'path':'a.png'}"), call("read_file", "{'path':'zeros'}")))
                .containsExactly("Error: a.png is not UTF-8 text", "Error: zeros is not UTF-8 text");
    }

    @Test
    void everyFailureIsAnErrorThatNamesNoHostPath() throws IOException {
        approver = Approver.ALWAYS;
        Files.createFile(root.resolve("file"));
        for (String path : List.of("../outside", "file/below", ".", "x".repeat(300), "nul\\u0000")) {
            assertThat(run(
                            call("read_file", "{'path':'" + path + "'}"),
                            call("delete_file", "{'path':'" + path + "'}"),
                            call("write_file", "{'path':'" + path + "','content':''}")))
                    .allSatisfy(
                            result -> assertThat(result).startsWith("Error: ").doesNotContain(root.toString()));
        }
    }

    private static ToolCall call(String name, String arguments) {
        return new ToolCall("c", name, arguments.replace('\'', '"'));
    }

    private List<String> run(ToolCall... calls) {
        var context = new ToolContext(SessionStore.inMemory().open("s"), approver, new Cancellation());
        var boxes = new Toolboxes(
                List.of(FileTools.box(new RealPathWorkspace(root), 16_000)), new AllowList(), context.session());
        var results = new ArrayList<String>();
        ToolRunnerTest.runner(Runnable::run, (delay, task) -> () -> {})
                .run(List.of(calls), boxes, context, call -> {}, result -> results.add(result.content()));
        return results;
    }
}
