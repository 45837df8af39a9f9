package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.cli.Main;
import freyalab.support.Json;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sessions that are larger than the heap of the JVM that uses them. */
class ManyPhotosIT {
    @TempDir
    Path home;

    @Test
    void aHundredTurnsWithAPhotoEachRunIn256Megabytes() throws Exception {
        Result turns = java("256m", PhotoTurns.class, home.toString(), "100");
        assertThat(turns.out()).as(turns.err()).isEqualToIgnoringNewLines("100 answers, 100 requests with photos");

        Result list = java("16m", Main.class, "sessions", "list", "--json");
        assertThat(Json.MAPPER.readTree(list.out()).at("/0/messages").asInt()).isEqualTo(200);
    }

    @Test
    void aSessionOf140MegabytesFromTheFirstReleaseIsListedAndContinued() throws Exception {
        Path file = Files.createDirectories(home.resolve("data/sessions")).resolve("old.jsonl");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"type\":\"session\",\"version\":1}\n");
            for (int turn = 0; turn < 20; turn++) {
                out.write("""
                        {"type":"message","role":"user","content":"My name is Freya","attachments":[\
                        {"name":"a.jpg","mediaType":"image/jpeg","base64":"%s","description":""}]}
                        {"type":"message","role":"assistant","content":"A photo."}
                        """.formatted(PhotoTurns.photo(turn).base64()));
            }
        }

        Result list = java("96m", Main.class, "sessions", "list", "--json");
        Result ask = java("96m", Main.class, "ask", "--session", "old", "--context-window", "100000", "Who am I?");

        assertThat(Json.MAPPER.readTree(list.out()).at("/0/messages").asInt()).isEqualTo(40);
        assertThat(ask.out()).as(ask.err()).contains("Your name is Freya.");
    }

    private Result java(String heap, Class<?> main, String... args) throws Exception {
        var command = new ArrayList<>(List.of(
                CourseFolder.JAVA.toString(),
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(args));
        var builder = new ProcessBuilder(command);
        builder.environment().put("FREYA_LAB_HOME", home.toString());
        return CourseFolder.run(builder);
    }
}
