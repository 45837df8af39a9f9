package freyalab.agent;

import static freyalab.agent.ToolAgent.call;
import static freyalab.agent.ToolAgent.returning;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.support.FreyaException;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BigResultsTest {
    private static final String LOG =
            IntStream.rangeClosed(1, 3_000).mapToObj(n -> "line " + n + "\n").collect(joining()) + "BUILD FAILED";
    private static final ToolCall FETCH = call("fetch", "");

    @TempDir
    Path root;

    private final ToolAgent agent = new ToolAgent(100_000);

    @Test
    void theModelGetsBothEndsAndCanReadTheMiddle() throws IOException {
        agent.builder.workspace(root).tools(returning("fetch", LOG));

        String shown = agent.run("s", FETCH).get(0);

        assertThat(shown)
                .hasSizeBetween(15_990, 16_000)
                .contains(LOG.length() + " characters", "]\nline 1\n")
                .endsWith("BUILD FAILED")
                .doesNotContain("line 1500\n");
        assertThat(Files.readString(root.resolve(path(shown)))).isEqualTo(LOG);
        assertThat(agent.run("s", call("read_file", "{'path':'" + path(shown) + "','startLine':1500,'endLine':1501}")))
                .containsExactly("line 1500\nline 1501\n");
        assertThat(agent.warnings).isEmpty();
    }

    @Test
    void readingASavedResultOrFetchingItAgainSavesNothingMore() throws IOException {
        agent.builder.workspace(root).maxResultChars(1_000).tools(returning("fetch", LOG));
        String path = path(agent.run("s", FETCH).get(0));

        List<String> results = agent.run("s", read(path), FETCH);

        assertThat(results.get(0)).startsWith("line 1\n").contains("read on with startLine");
        assertThat(path(results.get(1))).isEqualTo(path);
        assertThat(files()).hasSize(1);
    }

    @Test
    void twoCallsWithOneIdAndOneHashGetTwoFiles() {
        // "Aa" and "BB" have the same hash code.
        agent.builder.workspace(root).tools(returning("a", "Aa" + LOG), returning("b", "BB" + LOG));

        List<String> results = agent.run("s", call("a", ""), call("b", ""));

        assertThat(root.resolve(path(results.get(0)))).content().startsWith("Aa");
        assertThat(root.resolve(path(results.get(1)))).content().startsWith("BB");
    }

    @Test
    void aFileThatTheUserHasChangedIsNotOverwritten() throws IOException {
        agent.builder.workspace(root).tools(returning("fetch", LOG));
        Path first = Files.writeString(root.resolve(path(agent.run("s", FETCH).get(0))), "my notes");

        assertThat(root.resolve(path(agent.run("s", FETCH).get(0)))).hasContent(LOG);
        assertThat(first).hasContent("my notes");
    }

    @Test
    void aBigErrorIsSavedToo() {
        agent.builder.workspace(root).tools(Tool.of("fetch", "", Parameters.NONE, (arguments, context) -> {
            throw new FreyaException(LOG);
        }));

        assertThat(root.resolve(path(agent.run("s", FETCH).get(0)))).hasContent("Error: " + LOG);
    }

    @Test
    void whatATextFileCannotHoldIsReplacedSoThatTheRestCanBeRead() {
        agent.builder.workspace(root).tools(returning("fetch", "a\0b\uD83Cc🌊" + LOG));

        assertThat(agent.run("s", read(path(agent.run("s", FETCH).get(0)))).get(0))
                .startsWith("a\uFFFDb\uFFFDc🌊line 1");
    }

    @Test
    void anotherSessionCannotReachASavedResult() {
        agent.builder.workspace(root).tools(returning("fetch", LOG));
        String path = path(agent.run("alice", FETCH).get(0));

        assertThat(agent.run(
                        "Alice",
                        read(path),
                        read("x/../" + path),
                        call("list_dir", "{'path':'.results'}"),
                        call("write_file", "{'path':'" + path + ".new','content':''}")))
                .hasSize(4)
                .allMatch(result -> result.startsWith("Error: in .results, this session may use only"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadTheFile() throws IOException {
        agent.builder.workspace(root).tools(returning("fetch", LOG));
        Path file = root.resolve(path(agent.run("s", FETCH).get(0)));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void nothingIsWrittenThroughALink() throws IOException {
        Path workspace = Files.createDirectory(root.resolve("workspace"));
        Files.createSymbolicLink(workspace.resolve(".results"), Files.createDirectory(root.resolve("outside")));
        agent.builder.workspace(workspace);

        assertLost("the folder for results is a link");
        assertThat(agent.run("s", call("list_dir", ""))).containsExactly(".results");
    }

    @Test
    void aFailedWriteIsToldToTheModelAndTheUser() throws IOException {
        Path inTheWay = Files.writeString(root.resolve(".results"), "mine");
        agent.builder.workspace(root).tools(returning("fetch", LOG));

        assertThat(agent.run("s", FETCH).get(0))
                .contains("could not be written: another file is in the way")
                .doesNotContain(root.toString());
        assertThat(agent.warnings).hasSize(1);
        assertThat(inTheWay).hasContent("mine");
    }

    @Test
    void nothingIsSavedIfReadFileIsNotAllowed() throws IOException {
        agent.builder.workspace(root).allowTools("fetch");
        assertLost("no tool that could read");
    }

    @Test
    void nothingIsSavedWithNoWorkspace() throws IOException {
        agent.builder.tools(returning("read_file", "a tool of the program's own"));
        assertLost("there is no workspace");
    }

    @Test
    void inASmallWindowTheModelStillLearnsThePath() {
        var small = new ToolAgent(1_500);
        small.builder.workspace(root).tools(returning("fetch", LOG));
        String path = path(small.run("s", FETCH).get(0));

        assertThat(small.requests.get(small.requests.size() - 1).messages())
                .map(Message::content)
                .anySatisfy(sent -> assertThat(sent).contains(path, "[cut to fit the context window]"));
    }

    private void assertLost(String reason) throws IOException {
        agent.builder.tools(returning("fetch", LOG));
        assertThat(agent.run("s", FETCH).get(0))
                .contains("Its middle is lost", reason)
                .endsWith("BUILD FAILED");
        assertThat(agent.warnings).singleElement().asString().contains(reason);
        assertThat(files()).isEmpty();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static ToolCall read(String path) {
        return call("read_file", "{'path':'" + path + "'}");
    }

    private static String path(String shown) {
        return Pattern.compile("\\.results/\\S+")
                .matcher(shown)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }
}
