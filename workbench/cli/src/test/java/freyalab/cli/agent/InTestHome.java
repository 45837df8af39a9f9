package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.Main;
import freyalab.kit.agent.Home;
import freyalab.support.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** Runs commands in this JVM, in the home that the POM names, which is emptied before each test. */
abstract class InTestHome {
    static final Home HOME = Home.of(System.getenv());

    record Run(int exit, String out, String err) {
        List<JsonNode> lines() {
            return out.lines().map(Json.MAPPER::readTree).toList();
        }

        JsonNode last() {
            return lines().get(lines().size() - 1);
        }

        String text() {
            return lines().stream().map(line -> line.path("text").asString("")).collect(Collectors.joining());
        }

        JsonNode json() {
            return Json.MAPPER.readTree(out);
        }
    }

    @BeforeEach
    void emptyTheHome() throws IOException {
        assertThat(HOME.root())
                .as("run this through Maven, which sets FREYA_LAB_HOME")
                .hasFileName("test-home");
        try (var files = Files.walk(Files.createDirectories(HOME.root()))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    static Path write(String inHome, String text) throws IOException {
        Path file = HOME.root().resolve(inHome);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    static Run lab(String... args) {
        return piping("", args);
    }

    static Run piping(String input, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        InputStream realIn = System.in;
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        try {
            System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
            System.setOut(new PrintStream(out, true, UTF_8));
            System.setErr(new PrintStream(err, true, UTF_8));
            return new Run(Main.execute(args), out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setIn(realIn);
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    static JsonNode messages(String session) {
        return lab("sessions", "show", session, "--json").json();
    }
}
