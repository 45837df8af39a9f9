package freyalab.benchmarks.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A flat folder for one trial. It lies under {@code target/}, because a temp folder may be memory and not a disk. */
record TempFolder(Path folder) implements AutoCloseable {
    TempFolder() throws IOException {
        this(Files.createTempDirectory(Path.of(System.getProperty("freya.root", "."), "benchmarks/target"), "temp"));
    }

    @Override
    public void close() throws IOException {
        try (var files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }
}
