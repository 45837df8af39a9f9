package freyalab.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.AssistantMessage;
import freyalab.message.ToolMessage;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that follow the released manual compile, and print what they printed then. */
class ManualProgramsTest {
    @Test
    void theLibraryPagesExample() throws Exception {
        Script model = request -> request.messages().get(request.messages().size() - 1) instanceof ToolMessage result
                ? new AssistantMessage("At " + result.content() + ".")
                : Script.call("high_tide", "{\"port\": \"Bergen\"}");
        try (var server = ScriptedServer.start(new ScriptedProvider(model), 0)) {
            assertThat(run("Tides.java", server.baseUrl(), "any")).isEqualTo("At 06:40.");
        }
    }

    @Test
    void everyOtherCallThatTheManualShows(@TempDir Path folder) throws Exception {
        assertThat(run("Tour.java", folder.toString())).isEqualToNormalizingNewlines("""
                STOP At noon. after PT3S
                Goodbye.
                [12:05 in Bergen, They spoke of tides., notice, status, tokens]
                4096 HEALTHY
                BAD_REQUEST 7 1
                7 0 0
                """);
    }

    private static String run(String program, String... arguments) throws Exception {
        var command = new ProcessBuilder(
                CourseFolder.JAVA.toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Release.FILES.resolve("programs").resolve(program).toString());
        command.command().addAll(List.of(arguments));
        CourseFolder.Result result = CourseFolder.run(command);
        assertThat(result.exit()).as(result.err()).isZero();
        return result.out();
    }
}
