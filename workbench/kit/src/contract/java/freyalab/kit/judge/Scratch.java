package freyalab.kit.judge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

/** A child JVM's working and temporary folder, so that one which is killed leaves no files behind. */
record Scratch(Path folder) {
    static Scratch create() throws IOException {
        return new Scratch(Files.createTempDirectory("freya-judge-").toRealPath());
    }

    /** Follows no link. */
    void delete() {
        try (var files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // What is left lies in the system's temporary folder, and is no reason to withhold a verdict.
        }
    }
}
