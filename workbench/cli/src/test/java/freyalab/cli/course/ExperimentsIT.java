package freyalab.cli.course;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.CourseFiles;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Runs the experiments as a learner with bad luck would: under LC_ALL=C, from elsewhere, in a path with a space. */
class ExperimentsIT {
    private static final Path ROOT = Path.of(System.getProperty("freya.root"));
    private static final Path COURSE = ROOT.resolve("workbench/cli/target/a course");

    @TempDir
    Path elsewhere;

    record Result(int exit, String out, String err) {}

    @BeforeAll
    static void copyTheSourcesAlone() throws IOException {
        for (String path : CourseFiles.paths()) {
            Files.createDirectories(COURSE.resolve(path).getParent());
            Files.writeString(COURSE.resolve(path), CourseFiles.read(path));
        }
    }

    static Stream<String> scripts() {
        return CourseFiles.paths().stream().filter(path -> path.matches("chapters/[^/]+/\\w+\\.java"));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void runsUnderRealJBang(String script) throws Exception {
        Result result = finish(start("jbang", COURSE.resolve(script).toString()));
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.out()).contains("== Try next").doesNotContain("???");
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void printsOnlyDataWhenAsked(String script) throws Exception {
        String name = Path.of(script).getFileName().toString().replace(".java", "");
        assertThat(json(name).propertyNames()).isNotEmpty();
    }

    @Test
    void theCommandThatHasJustRunIsNotSuggestedAgain() throws Exception {
        String suggestion = "./lab run SplitThought --cut 4";
        assertThat(finish(lab("SplitThought")).out()).contains(suggestion);
        assertThat(finish(lab("SplitThought", "--cut", "4")).out())
                .contains("./lab start thought-filter")
                .doesNotContain(suggestion);
    }

    @Test
    void decoderChaosSummarisesALargeFileAndExplainsAnUnusableOne() throws Exception {
        Files.writeString(elsewhere.resolve("large.txt"), "Title\r\n" + "潮汐🌊!".repeat(100_000));
        Files.write(elsewhere.resolve("gbk.txt"), new byte[] {(byte) 0xCE, (byte) 0xD2});

        Result large = finish(lab("DecoderChaos", "--file", "large.txt"));
        assertThat(large.out()).containsPattern("naive +\\d+ +damaged").containsPattern("reference +0 +intact");
        assertThat(large.out().lines().count()).isLessThan(50);
        assertThat(finish(lab("DecoderChaos", "--file", "gbk.txt")))
                .isEqualTo(
                        new Result(2, "", "DecoderChaos: gbk.txt is not UTF-8 text; save it as UTF-8 and try again\n"));
        assertThat(finish(lab("DecoderChaos", "--file", "gone.txt")))
                .isEqualTo(new Result(2, "", "DecoderChaos: no such file: gone.txt\n"));
    }

    @Test
    void realNginxAndTheBuiltInProxyAgreeOnWhatStalls() throws Exception {
        JsonNode real = json("NginxBuffering");
        assertThat(real.path("proxy").asString()).startsWith("nginx/");
        assertThat(stalled(real))
                .containsExactly("HTTP/1.0 upstream, naive", "HTTP/1.1 and gzip, naive")
                .isEqualTo(stalled(json("NginxBuffering", "--built-in")));
    }

    @Test
    void nginxIsStoppedWhenTheExperimentIsInterrupted() throws Exception {
        Process experiment = lab("NginxBuffering", "--tokens", "500");
        List<ProcessHandle> nginx = List.of();
        while (nginx.size() < 6 && !experiment.waitFor(50, TimeUnit.MILLISECONDS)) {
            nginx = experiment.descendants().toList();
        }
        experiment.destroy();
        finish(experiment);
        assertThat(nginx).hasSize(6).noneMatch(ProcessHandle::isAlive);
    }

    private static List<String> stalled(JsonNode report) {
        return report.path("runs")
                .valueStream()
                .filter(run -> run.path("stalled").asBoolean())
                .map(run -> run.path("setup").asString() + ", "
                        + run.path("version").asString())
                .toList();
    }

    private JsonNode json(String... arguments) throws Exception {
        Result result = finish(
                lab(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new)));
        assertThat(result.exit()).as(result.err()).isZero();
        return Json.MAPPER.readTree(result.out());
    }

    private Process lab(String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                ROOT.resolve("workbench/cli/target/lab.jar").toString(),
                "run"));
        command.addAll(List.of(arguments));
        return start(command.toArray(String[]::new));
    }

    private Process start(String... command) throws IOException {
        var builder = new ProcessBuilder(command)
                .directory(elsewhere.toFile())
                .redirectOutput(elsewhere.resolve("out").toFile())
                .redirectError(elsewhere.resolve("err").toFile());
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment()
                .put("JBANG_DIR", ROOT.resolve("workbench/cli/target/jbang").toString());
        return builder.start();
    }

    private Result finish(Process process) throws Exception {
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ended in time").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Result(
                process.exitValue(),
                Files.readString(elsewhere.resolve("out")),
                Files.readString(elsewhere.resolve("err")));
    }
}
